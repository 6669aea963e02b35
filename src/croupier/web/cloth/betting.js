/** Makes a cloth one that can be bet on. */

/** @import { Cloth } from "./cloth.js" */

import { betByKeys } from "./keys.js";
import { betByPointer } from "./pointer.js";
import { Preview } from "./preview.js";

/** Bets are for the seat's guest, whoever that is at the time. @param {Cloth} cloth */
export function enableBetting(cloth) {
  const preview = new Preview(cloth);
  cloth.classList.add("playable");
  cloth.toggleAttribute("data-repeats", true);
  betByKeys(cloth, preview);
  betByPointer(cloth, preview);
}
