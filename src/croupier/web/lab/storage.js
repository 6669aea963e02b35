/** What the browser keeps of the lab: drawn systems and tapped spins for good, and the questions under way for a tab. */

/** @import { Drawing } from "./drawn-system.js" */

import { recall, remember } from "../core/storage.js";

/** @typedef {{ wheel: string, pockets: string[] }} Tapped */

/** All that is stored. It is read afresh each time, since another tab may have added to it. @returns {{ version: 1, systems: Drawing[], tapped: Tapped | null }} */
function kept() {
  return { version: 1, systems: [], tapped: null, ...recall("lab", {}) };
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

/** @param {Tapped} tapped */
export function keepTaps(tapped) {
  remember("lab", { ...kept(), tapped });
}
