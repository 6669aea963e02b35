/** The cloth at a real table: its state is worked out from a seat, and its bets become the seat's commands. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Bettor } from "./betting.js" */
/** @import { ClothState } from "./cloth.js" */

import { eachFrame } from "../ui/render.js";
import { Cloth, clothLayout, clothWords } from "./cloth.js";
import { holdingOf, move, place, takeBack } from "./hand.js";
import { offTheRacetrack, pilesOf } from "./piles.js";

/** A cloth that follows a seat. @param {Seat} seat */
export function seatedCloth(seat) {
  const cloth = new Cloth({ house: seat.house, ...stateOf(seat) });
  eachFrame(seat, () => cloth.show(stateOf(seat)));
  return cloth;
}

/** Bets for the seat's guest, whoever that is at the time. @param {Seat} seat @returns {Bettor} */
export function seatedBettor(seat) {
  return {
    holding: () => (seat.guest ? holdingOf(seat) : null),
    place: (spot) => place(seat, spot),
    move: (position, to) => move(seat, position, to),
    takeBack: (position) => takeBack(seat, position),
    signal: seat.signal,
  };
}

/** @param {Seat} seat @returns {Partial<ClothState>} */
function stateOf(seat) {
  return {
    layout: clothLayout(seat),
    words: clothWords(seat),
    piles: offTheRacetrack(seat, pilesOf(seat)),
    pocket: seat.marked ?? null,
    called: [...new Set(seat.calls.flatMap(({ parts }) => Object.keys(parts)))],
    crowded: seat.crowded,
    viewer: seat.guestId ? "player" : "spectator",
  };
}
