/** How often each number has come up at this table. */

/** @import { Statistics } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */

import { recall } from "../core/storage.js";
import { inquire } from "./inquiry.js";

export const RECENT = 500;

/** @returns {"recent" | "all"} */
export function span() {
  return recall("span", "recent");
}

/** @param {Seat} seat @param {AbortSignal} signal @param {(statistics: Statistics | null) => void} show */
export function followCounts(seat, signal, show) {
  const path = () => {
    const { round, revision } = seat.table.result ?? {};
    return `statistics${span() === "all" ? "" : `?last=${RECENT}`}#${round}.${revision}`;
  };
  inquire(seat, signal, path, show);
}

/**
 * From -1 to 1. It is measured against chance's own spread, so that an ordinary count looks ordinary.
 * @param {Statistics} statistics @param {string} pocket
 */
export function heat({ spins, counts }, pocket) {
  const share = 1 / Object.keys(counts).length;
  const deviations = (counts[pocket] - spins * share) / Math.sqrt(spins * share * (1 - share) || 1);
  return Math.max(-1, Math.min(1, deviations / 3));
}
