/** The television's list of who has bet on the busiest position, and after the spin of who has won. */

/** @import { Child } from "../../ui/dom.js" */
/** @import { Pile } from "../../cloth/stacks.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView, LimitView } from "../../protocol.js" */

import { limitOf } from "../../cloth/hand.js";
import { winnings } from "../../cloth/slip.js";
import { cents, money, signed } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { betName, limitRange, tableTitle } from "../../core/wording.js";
import { h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { rendered } from "../../ui/render.js";
import { guestName } from "../naming.js";
import { countedPiles } from "./crowd.js";

const LINES = 8;

/** @param {Seat} seat @param {() => Seat[]} layouts The seats at all the layouts of its wheel. */
export function spotlight(seat, layouts) {
  const render = () => {
    const contents = (!seat.stage && crowd(seat, layouts())) || winners(seat, layouts()) || limits(seat, layouts());
    return h("section", { class: "tv-spotlight", "aria-label": t("tv.spotlight") }, contents);
  };
  return fitting(rendered(seat, render));
}

/** The position with the most stacks for each number that it covers, if any is shared. @param {Seat} seat @param {Seat[]} layouts */
function crowd(seat, layouts) {
  const covered = new Map(seat.house.positions.map(({ name, pockets }) => [name, pockets.length]));
  /** @param {Pile} pile */
  const density = ({ position, players = 0 }) => players / (covered.get(position) ?? 1);
  const [busiest] = countedPiles(seat, layouts)
    .filter(({ imprisoned, players = 0 }) => !imprisoned && players > 1)
    .sort((a, b) => density(b) - density(a));
  if (!busiest) return null;
  const tables = new Set(layouts.map(({ table }) => table.id));
  /** @type {Map<GuestView, number>} */
  const stakes = new Map();
  for (const guest of seat.room.view.guests)
    for (const { table, position, amount } of guest.stakes)
      if (position === busiest.position && tables.has(table))
        stakes.set(guest, (stakes.get(guest) ?? 0) + cents(amount));
  const title = plural("tv.crowd", stakes.size, { bet: betName(busiest.position) });
  return stakes.size > 1 && list(layouts, title, stakes, money);
}

/** @param {Seat} seat @param {Seat[]} layouts */
function winners({ room, table: { result } }, layouts) {
  if (!result) return null;
  const guests = new Map(room.view.guests.map((guest) => [guest.id, guest]));
  /** @type {Map<GuestView, number>} */
  const gains = new Map();
  for (const payout of layouts.flatMap(({ payouts }) => payouts)) {
    const guest = guests.get(payout.guest);
    if (guest) gains.set(guest, (gains.get(guest) ?? 0) + winnings(payout));
  }
  const won = [...gains].filter(([, amount]) => amount > 0);
  return list(layouts, t(won.length ? "tv.winners" : "tv.no-winner", { pocket: result.pocket }), won, signed);
}

/** One layout's limits for each bet, or several layouts' for a single number. @param {Seat} seat @param {Seat[]} layouts */
function limits({ house }, layouts) {
  /** @param {string} name @param {LimitView} limit */
  const range = (name, limit) => line(fitted(name), limitRange(limit));
  if (layouts.length > 1) {
    const lines = layouts
      .slice(0, LINES)
      .map((each) => range(tableTitle(each.table.name), limitOf(each.house, "straight")));
    return [h("h2", {}, fitted(t("kind.straight"))), h("ul", {}, lines)];
  }
  const lines = house.limits
    .filter(({ kind }) => kind !== "five-number")
    .map((each) => range(t(`kind.${each.kind}`), each));
  return [h("h2", {}, t("host.limits")), h("ul", {}, lines)];
}

/**
 * @param {Seat[]} layouts
 * @param {string} title
 * @param {Iterable<[GuestView, number]>} amounts
 * @param {(amount: number) => string} worded
 */
function list(layouts, title, amounts, worded) {
  const all = [...amounts].sort((a, b) => b[1] - a[1]);
  const shown = all.slice(0, all.length > LINES ? LINES - 1 : LINES);
  const others = all.length - shown.length;
  const crowded = layouts.length > 1 || layouts.some((each) => each.crowded);
  const lines = shown.map(([guest, amount]) =>
    line(crowded ? fitted(guest.label) : guestName(guest, { fit: true }), worded(amount)),
  );
  return [h("h2", {}, fitted(title)), h("ul", {}, lines, others > 0 && line(t("tv.others", { count: others }), ""))];
}

/** @param {Child} name @param {string} figure */
function line(name, figure) {
  return h("li", {}, name, h("b", {}, figure));
}
