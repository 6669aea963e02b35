/** Version 1 of the draw, as docs/record-format.md gives it. The page works it out so as not to take it on trust. */

/** @import { LuckyNumberView, LuckyRulesView } from "../protocol.js" */

import { hex, hmac, sha256 } from "./sha256.js";

const encoder = new TextEncoder();

/** @param {string} seed */
export function commitmentOf(seed) {
  return hex(sha256(encoder.encode(seed)));
}

/** @param {string} seed @param {string[]} pockets The wheel, clockwise from 0. */
export function pocketOf(seed, pockets) {
  const fair = 256 - (256 % pockets.length);
  for (let block = 0; ; block++) {
    const byte = hmac(encoder.encode(seed), encoder.encode(`croupier-draw-1:${block}`)).find((each) => each < fair);
    if (byte !== undefined) return pockets[byte % pockets.length];
  }
}

/** @param {string} seed @param {string[]} pockets @param {LuckyRulesView} rules @returns {LuckyNumberView[]} */
export function luckyOf(seed, pockets, { counts, odds }) {
  let block = 0;
  /** The next block, as one long number, modulo the limit. @param {number} limit */
  const below = (limit) =>
    hmac(encoder.encode(seed), encoder.encode(`croupier-lucky-1:${block++}`)).reduce(
      (rest, byte) => (rest * 256 + byte) % limit,
      0,
    );
  const left = [...pockets];
  const total = odds.reduce((sum, { weight }) => sum + weight, 0);
  return Array.from({ length: counts[below(counts.length)] }, () => {
    const [pocket] = left.splice(below(left.length), 1);
    let [rest, nth] = [below(total), 0];
    while (rest >= odds[nth].weight) rest -= odds[nth++].weight;
    return { pocket, pays: odds[nth].pays };
  });
}
