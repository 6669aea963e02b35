/**
 * The steps of the dealer's work after the ball rests: calling, marking, sweeping and paying.
 * They are timed by the server's clock, so that a reloaded page resumes at the right one.
 */

/** @import { HouseView, TableView } from "../protocol.js" */

/** @typedef {"called" | "marked" | "swept" | "paid" | null} Stage */

/** The share of the pause at which each stage but the last ends. */
const ENDS = [0.22, 0.4, 0.56];
const LONGEST_PAUSE = 4500;

/** Milliseconds before the result at which the ball starts to drop. */
const DROP = 2600;

/**
 * Whether a drawn ball is dropping or has just come to rest, and if it is still running, how long that will last.
 * @param {TableView} table @param {Stage} stage @param {number} now
 * @returns {{ dropping: boolean, runs?: number }}
 */
export function dropOf({ phase, pace, quick, deadline }, stage, now) {
  if (pace === "live" || quick) return { dropping: false };
  if (phase !== "closed") return { dropping: stage === "called" || stage === "marked" };
  const runs = Math.ceil((deadline ?? now) - DROP - now);
  return runs > 0 ? { dropping: false, runs } : { dropping: true };
}

/** Calling the number and marking it, in the house's order. @param {HouseView} house @returns {Stage[]} */
export function openingStages({ marks_first }) {
  return marks_first ? ["marked", "called"] : ["called", "marked"];
}

/**
 * @param {TableView} table
 * @param {HouseView} house
 * @param {number} now
 * @returns {{ stage: Stage, lasts?: number }}
 */
export function stageOf({ phase, since, deadline }, house, now) {
  if (phase !== "result") return { stage: phase === "choosing" ? "paid" : null };
  const pause = Math.min((deadline ?? since) - since, LONGEST_PAUSE);
  for (const [nth, stage] of [...openingStages(house), /** @type {Stage} */ ("swept")].entries()) {
    const lasts = Math.ceil(since + ENDS[nth] * pause - now);
    if (lasts > 0) return { stage, lasts };
  }
  return { stage: "paid" };
}
