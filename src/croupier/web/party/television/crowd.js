/** A crowd's chips as the television shows them: one pile for each position, with the number of players on it. */

/** @import { Pile } from "../../cloth/stacks.js" */
/** @import { Seat } from "../../net/seat.js" */

import { pilesOf } from "../../cloth/piles.js";

const EVERYBODY = { id: "crowd", label: "" };

/** @param {Seat} seat @param {Seat[]} layouts The seats at all the layouts of its wheel. @returns {Pile[]} */
export function countedPiles(seat, layouts) {
  /** @type {Map<string, Pile & { players: number, last?: string }>[]} */
  const [staked, imprisoned] = [new Map(), new Map()];
  /**
   * One guest's stacks come one after another, so `last` keeps a guest with two on a position from counting twice.
   * @param {string | undefined} guest @param {string} position @param {boolean} [inPrison] @param {Pile["fate"]} [fate]
   */
  const add = (guest, position, inPrison, fate) => {
    const piles = inPrison ? imprisoned : staked;
    const pile = piles.get(position) ?? {
      position,
      fate,
      imprisoned: inPrison,
      amount: 0,
      other: EVERYBODY,
      players: 0,
    };
    if (pile.last !== guest) pile.players++;
    pile.last = guest;
    piles.set(position, pile);
  };
  if (seat.open || seat.table.phase === "closed") {
    // Bets arrive all the time, so this way makes no object for each of the thousands of stakes.
    const tables = new Set(layouts.map(({ table }) => table.id));
    for (const { id, stakes, prison } of seat.room.view.guests) {
      for (const { table, position } of stakes) if (tables.has(table)) add(id, position);
      for (const { table, position } of prison) if (tables.has(table)) add(id, position, true);
    }
  } else
    for (const layout of layouts)
      for (const pile of pilesOf(layout)) add(pile.other?.id, pile.position, pile.imprisoned, pile.fate);
  return [...staked.values(), ...imprisoned.values()];
}
