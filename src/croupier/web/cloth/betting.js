/** Makes a cloth one that can be bet on, by pointer and by keyboard. What a bet then does is up to the `Bettor`. */

/** @import { Cloth } from "./cloth.js" */
/** @import { Spot } from "./plan.js" */

import { betByKeys } from "./keys.js";
import { betByPointer } from "./pointer.js";
import { Preview } from "./preview.js";

/**
 * What the person who is betting has at this moment.
 * @typedef {object} Holding
 * @property {boolean} open Whether bets are being taken.
 * @property {{ value: number, look: string }} chip The chip in their hand.
 * @property {Record<string, number>} stakes Their cents on each position.
 */
/**
 * @typedef {object} Bettor
 * @property {() => Holding | null} holding It is null while nobody is betting.
 * @property {(spot: Spot) => unknown} place
 * @property {(position: string, to: string) => unknown} move
 * @property {(position: string) => unknown} takeBack
 * @property {AbortSignal} signal It is aborted when the screen is left.
 */

/** @param {Cloth} cloth @param {Bettor} bettor */
export function enableBetting(cloth, bettor) {
  const preview = new Preview(cloth, bettor);
  cloth.classList.add("playable");
  cloth.toggleAttribute("data-repeats", true);
  betByKeys(cloth, bettor, preview);
  betByPointer(cloth, bettor, preview);
}
