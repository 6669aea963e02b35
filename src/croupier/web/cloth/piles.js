/** Which chips lie on the cloth now: everyone's stakes and prison, and after a spin what the dealer has yet to clear. */

/** @import { GuestView, PayoutLineView, StakeView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { cents } from "../core/money.js";

/**
 * @typedef {object} Pile
 * @property {GuestView} guest
 * @property {string} position
 * @property {StakeView["chips"]} chips
 * @property {number} amount In cents.
 * @property {boolean} imprisoned
 * @property {PayoutLineView["fate"]} [fate]
 */

/** @param {Pile} pile */
export function keyOf({ guest, position, chips, imprisoned }) {
  return `${guest.id} ${position} ${chips} ${imprisoned}`;
}

/** @param {Seat} seat @returns {Pile[]} */
export function pilesOf(seat) {
  const { table, stage } = seat;
  const paid = new Map(stage ? seat.payouts.map(({ guest, lines }) => [guest, lines]) : []);
  return seat.room.view.guests.flatMap((guest) => {
    /** @param {Omit<StakeView, "table">} stake @param {boolean} imprisoned @returns {Pile} */
    const pile = ({ position, chips, amount }, imprisoned) => ({
      guest,
      position,
      chips,
      amount: cents(amount),
      imprisoned,
    });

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

/** The piles without what of the guest's own rests on the racetrack. @param {Seat} seat @param {Pile[]} piles */
export function offTheRacetrack({ calls, guestId }, piles) {
  /** @type {Record<string, number>} */
  const called = {};
  for (const { chip, parts } of calls)
    for (const [position, count] of Object.entries(parts))
      called[position] = (called[position] ?? 0) + count * cents(chip);
  return piles.flatMap((pile) => {
    const resting = pile.guest.id === guestId ? Math.min(called[pile.position] ?? 0, pile.amount) : 0;
    if (!resting) return pile;
    called[pile.position] -= resting;
    return resting < pile.amount ? { ...pile, amount: pile.amount - resting } : [];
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
