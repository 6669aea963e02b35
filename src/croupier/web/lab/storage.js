/** What the browser keeps of the lab: the systems that were drawn, and the spins that were tapped in. */

/** @import { Drawing } from "./answers.js" */

import { recall, remember } from "../core/storage.js";

/** @typedef {{ wheel: string, pockets: string[] }} Tapped */

/** It is read afresh each time, since another tab may have added to it. @returns {{ version: 1, systems: Drawing[], tapped: Tapped | null }} */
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

export function keptTaps() {
  return kept().tapped;
}

/** @param {Tapped} tapped */
export function keepTaps(tapped) {
  remember("lab", { ...kept(), tapped });
}
