/** The cloth at a real table: its state is worked out from a seat, and its bets become the seat's commands. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Bettor } from "./betting.js" */
/** @import { ClothState } from "./cloth.js" */

import { keepLoading } from "../ui/loading.js";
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

/**
 * Load the code for lucky numbers and use it, if ever one of the layouts has them.
 * @param {Seat} seat @param {(lucky: typeof import("../lucky/index.js")) => void} use @param {() => Seat[]} [layouts]
 */
export function withLucky(seat, use, layouts = () => [seat]) {
  const check = async () => {
    if (!layouts().some(({ house }) => house.lucky)) return;
    stop();
    const lucky = await keepLoading(seat.signal, () => import("../lucky/index.js"), "lucky/lucky.css");
    if (lucky) use(lucky);
  };
  const stop = seat.on("change", check);
  check();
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
