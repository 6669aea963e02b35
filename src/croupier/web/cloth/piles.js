/** Which chips lie on the cloth now: everyone's stakes and prison, and after a spin what the dealer has yet to clear. */

/** @import { GuestView, PayoutLineView, StakeView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Pile } from "./stacks.js" */

import { cents } from "../core/money.js";
import { badge, colourLook, guestLook } from "./chip.js";

/** @param {Seat} seat @returns {Pile[]} */
export function pilesOf(seat) {
  return [...guestsPiles(seat), ...summarisedPiles(seat)];
}

/**
 * A pile with no owner or amount wherever the server's summary of a crowd says that somebody has chips.
 * @param {Seat} seat @returns {Pile[]}
 */
function summarisedPiles({ crowd, table, stage, house, pocket }) {
  if (!crowd) return [];
  const pile = { amount: 0, other: { id: "crowd", label: "" } };
  const layout = crowd.round === table.round && table.phase !== "choosing" ? crowd.layout : [];
  const swept = stage === "swept" || stage === "paid";
  const stakes = layout.flatMap((position) => {
    const won = house.positions.find(({ name }) => name === position)?.pockets.includes(pocket ?? "");
    if (won) return { ...pile, position, fate: /** @type {const} */ ("won") };
    return swept ? [] : { ...pile, position };
  });
  return [...stakes, ...crowd.prison.map((position) => ({ ...pile, position, imprisoned: true }))];
}

/** @param {Seat} seat @returns {Pile[]} */
function guestsPiles(seat) {
  const { table, stage } = seat;
  const paid = new Map(stage ? seat.payouts.map(({ guest, lines }) => [guest, lines]) : []);
  return seat.room.view.guests.flatMap((guest) => {
    /** @param {Omit<StakeView, "table">} stake @param {boolean} imprisoned */
    const pile = (stake, imprisoned) => ({ ...pileOf(seat, guest, stake), imprisoned });
    const lines = paid.get(guest.id)?.filter((line) => !line.surrendered) ?? (stage ? seenFromAfar(seat, guest) : []);
    if (stage && stage !== "paid")
      return lines
        .filter((line) => line.source !== "choice" && (stage !== "swept" || line.fate !== "lost"))
        .map((line) => ({ ...pile({ ...line, amount: line.stake }, line.source === "prison"), fate: line.fate }));

    const stakes = guest.id === seat.guestId ? seat.stakes : seat.here(guest.stakes);
    const won = table.phase === "result" ? lines.filter((line) => line.fate === "won") : [];
    return [
      ...stakes.map((stake) => pile(stake, false)),
      ...won.map((line) => ({ ...pile({ ...line, amount: line.returned }, false), fate: line.fate })),
      ...seat.here(guest.prison).map((stake) => pile(stake, true)),
      ...seat.here(guest.choices).map(({ position, stake }) => {
        const chips = lines.find((line) => line.position === position)?.chips ?? "value";
        return pile({ position, chips, amount: stake }, false);
      }),
    ];
  });
}

/**
 * Colour chips show their colour. Another guest's value chips all have that guest's look, and a badge for a face.
 * @param {Seat} seat @param {GuestView} guest @param {Omit<StakeView, "table">} stake @returns {Pile}
 */
function pileOf(seat, guest, { position, chips, amount }) {
  const rack = chips === "colour" ? guest.rack : null;
  return {
    position,
    chips,
    amount: cents(amount),
    ...(guest.id !== seat.guestId && { other: guest, ...appearanceOf(guest) }),
    ...(rack && { look: colourLook(rack.colour), count: Math.ceil(cents(amount) / cents(rack.value)) }),
  };
}

/** The television asks for thousands of these at a time. @type {WeakMap<GuestView, { look: string, face: string }>} */
const appearances = new WeakMap();

/** @param {GuestView} guest */
function appearanceOf(guest) {
  if (!appearances.has(guest)) appearances.set(guest, { look: guestLook(guest), face: badge(guest) });
  return appearances.get(guest);
}

/** The piles, less those of the guest's own chips that rest on the racetrack. @param {Seat} seat @param {Pile[]} piles */
export function offTheRacetrack({ calls }, piles) {
  /** @type {Record<string, number>} */
  const called = {};
  for (const { chip, parts } of calls)
    for (const [position, count] of Object.entries(parts))
      called[position] = (called[position] ?? 0) + count * cents(chip);
  return piles.flatMap((pile) => {
    const resting = pile.other ? 0 : Math.min(called[pile.position] ?? 0, pile.amount);
    if (!resting) return pile;
    called[pile.position] -= resting;
    const amount = pile.amount - resting;
    return amount ? { ...pile, amount, count: pile.count && Math.ceil((pile.count * amount) / pile.amount) } : [];
  });
}

/**
 * A phone is not sent other guests' payouts. Their stacks stay where the dolly lights them, and the rest are swept.
 * @param {Seat} seat @param {GuestView} guest
 * @returns {Omit<PayoutLineView, "held">[]}
 */
function seenFromAfar(seat, guest) {
  const held = new Set([...seat.here(guest.prison), ...seat.here(guest.choices)].map(({ position }) => position));
  return (seat.thrown.get(guest.id) ?? []).map(({ position, chips, amount }) => {
    const lit = seat.house.positions.find(({ name }) => name === position)?.pockets.includes(seat.pocket ?? "");
    const fate = lit ? "won" : held.has(position) ? "imprisoned" : "lost";
    return { position, chips, source: "layout", stake: amount, returned: amount, fate };
  });
}
