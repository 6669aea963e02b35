/** The value chips that a table's rack offers. */

/** @import { HouseView } from "../protocol.js" */

import { cents } from "./money.js";

const IN_THE_RACK = 6;
const USUAL = [0.05, 0.25, 1, 5, 10, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000].map((value) => value * 100);

/**
 * In cents, from the smallest up.
 * @param {HouseView} house
 */
export function denominations(house) {
  const smallest = cents(house.smallest_chip);
  const largest = Math.max(...house.limits.map((limit) => cents(limit.maximum)));
  const usual = USUAL.filter((value) => value > smallest && value % smallest === 0);
  const larger = usual.length ? usual : [5, 10, 25, 100, 500].map((times) => times * smallest);
  return [smallest, ...larger.filter((value) => value <= largest)].slice(0, IN_THE_RACK);
}
