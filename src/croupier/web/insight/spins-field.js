/** The number of spins that autoplay, or a system that is followed, is to last. */

import { t } from "../core/text.js";
import { centsOf } from "../ui/amount-input.js";
import { Mistake } from "../ui/controls.js";

export const MOST_SPINS = 1000;

/** Throws a Mistake. @param {HTMLInputElement} input */
export function spinsIn(input) {
  // It is read as an amount is, so that "1,000" will do.
  const spins = centsOf(input) / 100;
  if (Number.isInteger(spins) && spins >= 1 && spins <= MOST_SPINS) return spins;
  throw new Mistake(input, t("autoplay.bad-spins", { most: MOST_SPINS }));
}
