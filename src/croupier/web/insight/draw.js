/** Version 1 of the draw, as docs/record-format.md gives it. The page works it out so as not to take it on trust. */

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
