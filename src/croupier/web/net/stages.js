/**
 * The steps of the dealer's work after the ball rests: calling, marking, sweeping and paying.
 * They are timed by the server's clock, so that a reloaded page resumes at the right one.
 */

/** @import { TableView } from "../protocol.js" */

/** @typedef {"called" | "marked" | "swept" | "paid" | null} Stage */

/** Each stage, with the share of the pause at which it ends. @type {[Stage, number][]} */
const STAGES = [
  ["called", 0.22],
  ["marked", 0.4],
  ["swept", 0.56],
];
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

/**
 * @param {TableView} table
 * @param {number} now
 * @returns {{ stage: Stage, lasts?: number }}
 */
export function stageOf({ phase, since, deadline }, now) {
  if (phase !== "result") return { stage: phase === "choosing" ? "paid" : null };
  const pause = Math.min((deadline ?? since) - since, LONGEST_PAUSE);
  for (const [stage, share] of STAGES) {
    const lasts = Math.ceil(since + share * pause - now);
    if (lasts > 0) return { stage, lasts };
  }
  return { stage: "paid" };
}
