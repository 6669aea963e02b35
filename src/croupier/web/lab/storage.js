/** What the browser keeps of the lab: drawn systems and tapped spins for good, and the questions under way for a tab. */

/** @import { Choice } from "../follow/session.js" */
/** @import { Drawing } from "./drawn-system.js" */

import { recall, remember } from "../core/storage.js";
import { moveOf } from "./moves.js";

/**
 * Tapped spins. A system may be `following` them `from` one place in the list on, at a house that is given by its name
 * or by the keys of its file. `lucky` holds the odds of those that were lucky numbers, by their places in the list.
 * @typedef {object} Tapped
 * @property {string} wheel
 * @property {string[]} pockets
 * @property {Record<number, number>} [lucky]
 * @property {{ house: string | object, choice: Choice, from: number }} [following]
 */

/** All that is stored. It is read afresh each time, since another tab may have added to it. @returns {{ version: 2, systems: Drawing[], tapped: Tapped | null }} */
function kept() {
  const stored = { systems: [], tapped: null, ...recall("lab", {}) };
  return { ...stored, version: 2, systems: stored.systems.map(upgraded) };
}

/**
 * A system as it is stored now. One of version 1 has no level or rules, and each of its moves is a word or a step's
 * number. Each system is checked by itself, since a tab that still runs the older page may have added it.
 * @param {any} drawing @returns {Drawing}
 */
export function upgraded(drawing) {
  if ("rules" in drawing) return drawing;
  /** @param {string | number} onward */
  const move = (onward) => (typeof onward === "number" ? moveOf("step", onward) : moveOf(onward));
  /** @param {any} step */
  const upgrade = (step) => {
    const moves = { won: move(step.won), lost: move(step.lost), even: move(step.even) };
    return { ...step, watches: false, per_level: null, rules: [], ...moves };
  };
  return { ...drawing, comments: [], level: 1, rules: [], steps: drawing.steps.map(upgrade) };
}

export function keptDrawings() {
  return kept().systems;
}

/** @param {Drawing} drawing */
export function keepDrawing(drawing) {
  const systems = keptDrawings();
  const at = systems.findIndex(({ id }) => id === drawing.id);
  systems.splice(at < 0 ? systems.length : at, 1, drawing);
  remember("lab", { ...kept(), systems });
}

/** @param {Drawing} drawing */
export function forgetDrawing(drawing) {
  remember("lab", { ...kept(), systems: keptDrawings().filter(({ id }) => id !== drawing.id) });
}

/** What was kept until this browser tab closes, or null. @param {string} name @returns {any} */
export function keptForTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`croupier.lab.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {object} value */
export function keepForTab(name, value) {
  try {
    sessionStorage.setItem(`croupier.lab.${name}`, JSON.stringify(value));
  } catch {
    // Storage is forbidden or full. The screen still works, but a reload will start afresh.
  }
}

export function keptTaps() {
  return kept().tapped;
}

/** The odds of a spin that has been taken back go with it. @param {Tapped} tapped */
export function keepTaps({ lucky = {}, ...tapped }) {
  const standing = Object.entries(lucky).filter(([place]) => Number(place) < tapped.pockets.length);
  const odds = standing.length ? Object.fromEntries(standing) : undefined;
  remember("lab", { ...kept(), tapped: { ...tapped, lucky: odds } });
}
