/** What the browser keeps about following a system in each room. */

/** @import { Choice } from "./session.js" */
/** @import { Progress } from "./tracker.js" */

import { recall, remember } from "../core/storage.js";

const MOST_ROOMS = 10;

/** The session under way, and a system that the lab has `offered` to the table. @typedef {{ progress?: Progress, offered?: Choice }} Kept */

/** The latest comes first. @returns {(Kept & { room: string })[]} */
function rooms() {
  return recall("following", { rooms: [] }).rooms;
}

/** @param {string} room @returns {Kept} */
export function keptForRoom(room) {
  return rooms().find((each) => each.room === room) ?? {};
}

/** @param {string} room @param {Kept} kept */
export function keepForRoom(room, { progress, offered }) {
  const own = progress || offered ? [{ room, progress, offered }] : [];
  const others = rooms().filter((each) => each.room !== room);
  remember("following", { version: 1, rooms: [...own, ...others].slice(0, MOST_ROOMS) });
}
