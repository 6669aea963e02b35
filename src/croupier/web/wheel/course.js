/** Which motion a table's state calls for, carrying on from the one that is on screen. */

/** @import { HouseView, TableView } from "../protocol.js" */
/** @import { Landing, Motion, Run } from "./motion.js" */

import { coast, FEWEST_LAPS, land, run, still, waiting } from "./motion.js";

/** @typedef {{key: string, motion: Motion, running?: Run, landing?: Landing, pocket?: string}} Course */

// News that is this fresh starts its motion now, with no jump. Older news is caught up with.
const FRESH = 400;
// What to reckon with before the close says how long the landing will be.
const USUAL_FLIGHT = { "three-laps": 5000, "at-the-drop": 3700 };

/**
 * @param {Course | undefined} before @param {HouseView} house @param {TableView} table
 * @param {number} now @param {boolean} reduced whether the player has asked for reduced motion
 * @returns {Course} `before` itself if nothing has changed
 */
export function nextCourse(before, house, table, now, reduced) {
  const inPlay = table.phase === "spinning" || table.phase === "closed";
  const drawn = table.phase === "closed" ? table.draw : null;
  const last = table.tally.at(-1);
  const key = inPlay ? `${table.round} ${drawn ? "landing" : "running"} ${reduced}` : `resting ${last}`;
  if (before?.key === key) return before;

  /** @param {string | undefined} pocket */
  const placeOf = (pocket) => placeOn(house, pocket);
  if (!inPlay) {
    if (before?.landing && before.pocket === last) return { ...before, key };
    const running = !before?.landing && before?.running;
    return {
      key,
      motion: running ? coast(running.at(now).rotor, running.sense, now, placeOf(last)) : still(placeOf(last)),
    };
  }

  const start = now - table.since < FRESH ? now : table.since;
  const pose = (before?.motion ?? still(placeOf(last))).at(start);
  const rests = table.deadline ?? start;
  const place = placeOf(drawn?.pocket) ?? 0;
  if (reduced) {
    const motion = waiting(pose.rotor);
    if (!drawn) return { key, motion };
    /** @type {Landing} */
    const landing = { at: (time) => (time < rests ? motion : still(place)).at(time), until: 0, knocks: [], rests };
    return { key, motion: landing, landing, pocket: drawn.pocket };
  }

  const sense = table.direction === "clockwise" ? 1 : -1;
  const closes = table.closes ?? house.closes;
  const laps = drawn && table.quick ? 1 : Math.max(FEWEST_LAPS, house.fewest_laps ?? 0);
  if (!drawn) {
    const ahead = table.deadline === null ? Number.POSITIVE_INFINITY : table.deadline - start;
    const running = run(pose, { sense, start, laps, ahead, flight: USUAL_FLIGHT[closes] });
    return { key, motion: running, running };
  }
  const { quick } = table;
  const ahead = table.pace === "timed" ? table.countdowns.spinning * 1000 : 0;
  const running =
    (before?.key === `${table.round} running false` && before.running) ||
    run(pose, { sense, start: start - ahead, laps, ahead, flight: rests - start, quick });
  const seed = Number.parseInt(drawn.seed.slice(0, 8), 16);
  // The number is drawn only at the close, so that is the first moment at which the ball may leave the track.
  const dropsAtOnce = table.pace === "timed" && closes === "at-the-drop";
  const landing = land(running, { start, rests, place, pockets: house.pockets.length, laps, seed, quick, dropsAtOnce });
  return { key, motion: landing, running, landing, pocket: drawn.pocket };
}

/** A pocket's angle on the rotor, in turns. @param {HouseView} house @param {string | undefined} pocket */
export function placeOn(house, pocket) {
  const index = house.pockets.findIndex((each) => each.pocket === pocket);
  return index < 0 ? null : index / house.pockets.length;
}
