/** How often each number has come up at this table. */

/** @import { Statistics } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { recall } from "../core/storage.js";
import { keepFresh } from "./fresh.js";

export const RECENT = 500;

/** @returns {"recent" | "all"} */
export function span() {
  return recall("span", "recent");
}

/** @param {Seat} seat @param {AbortSignal} signal @param {(statistics: Statistics | null) => void} show */
export function followCounts(seat, signal, show) {
  const question = () => {
    const { round, revision } = seat.table.result ?? {};
    return { path: span() === "all" ? "statistics" : `statistics?last=${RECENT}`, asOf: `${round} ${revision}` };
  };
  keepFresh(seat, signal, question, show);
}

/**
 * How hot a pocket is, from -1 to 1. Full colour takes three standard deviations, so an ordinary count looks ordinary.
 * @param {Statistics} statistics @param {string} pocket
 */
export function heat({ spins, counts }, pocket) {
  const share = 1 / Object.keys(counts).length;
  const deviations = (counts[pocket] - spins * share) / Math.sqrt(spins * share * (1 - share) || 1);
  return Math.max(-1, Math.min(1, deviations / 3));
}

/** The attributes that colour an element by a pocket's heat. @param {Statistics} statistics @param {string} pocket */
export function heatLook(statistics, pocket) {
  const tone = heat(statistics, pocket);
  return { class: tone < 0 ? "heat cold" : "heat", style: { "--tone": Math.abs(tone) } };
}
