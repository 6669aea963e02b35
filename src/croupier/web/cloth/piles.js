/** Which chips lie on the cloth now: everyone's stakes and prison, and after a spin what the dealer has yet to clear. */

/** @import { GuestView, PayoutLine, StakeView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */

import { cents } from "../core/money.js";

/**
 * @typedef {object} Pile
 * @property {GuestView} guest
 * @property {string} position
 * @property {StakeView["chips"]} chips
 * @property {number} amount In cents.
 * @property {boolean} imprisoned
 * @property {PayoutLine["fate"]} [fate]
 */

/** @param {Pile} pile */
export function keyOf({ guest, position, chips, imprisoned }) {
  return `${guest.id} ${position} ${chips} ${imprisoned}`;
}

/** @param {Seat} seat @returns {Pile[]} */
export function pilesOf(seat) {
  const { table, stage } = seat;
  return seat.room.view.guests.flatMap((guest) => {
    /** @param {Omit<StakeView, "table">} stake @param {boolean} imprisoned @returns {Pile} */
    const pile = ({ position, chips, amount }, imprisoned) => ({
      guest,
      position,
      chips,
      amount: cents(amount),
      imprisoned,
    });

    const lines = (stage && table.result?.payouts.find((payout) => payout.guest === guest.id)?.lines) || [];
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
