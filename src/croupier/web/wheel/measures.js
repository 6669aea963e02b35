/** The wheel's rings, as distances from its centre where the rim is at 100. The drawing and the motion share them. */

export const RIM = 92.5;
export const TRACK = 88.6;
export const APRON = 84;
export const DIAMONDS = 78.2;
export const ROTOR = 72;
export const NUMBERS = 58.5;
export const POCKET = 51.6;
export const CONE = 46;
export const BALL = 3.1;

export const DIAMOND_COUNT = 8;

/** A seeded stream of numbers from 0 to 1, so that every screen draws the same grain and the same bounces.
 * @param {number} seed */
export function chance(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
