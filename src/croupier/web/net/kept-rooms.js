/**
 * Backs up the browser's list of rooms in cookies. Safari clears `localStorage` after a week without a visit, but it
 * keeps cookies that a server has set. `server/api/kept_rooms.py` is the other half of this.
 */

/** @import { KnownRoom } from "../core/storage.js" */

import { keepToken, knownRoom, noteRoom, ROLES, recall, tokensOf, unlistRoom } from "../core/storage.js";
import { houseTitle } from "../core/wording.js";
import { request } from "./http.js";

/** Browsers share cookies between the ports of a host, so each port keeps its own under a path of its own. */
const KEPT = `/web/kept/${location.port || 0}`;
/** Version 2.0.0 kept cookies here, for all ports alike. */
const EARLIER = "/web/seats";

/** @typedef {KnownRoom & { name: string, house: { name: string, title: string } | null }} Recovered */

/** Make a room's cookie match its entry in the list. With no tokens left, the cookie is deleted. @param {string} room */
export function backUpRoom(room) {
  const { tokens = {}, solo, visited } = knownRoom(room) ?? {};
  request(`${KEPT}/${encodeURIComponent(room)}`, { body: { tokens, solo, visited } }).catch(() => {});
}

/** Rebuild the list from the cookies, if the browser has cleared it. Call this once the catalogue has loaded. */
export async function recoverRooms() {
  if (recall("rooms", null)) return;
  /** @type {Recovered[][]} */
  const found = await Promise.all([EARLIER, KEPT].map((path) => request(path).catch(() => [])));
  for (const { room, tokens, solo, visited, name, house } of found.flat()) {
    for (const role of ROLES) if (tokens[role]) keepToken(room, role, tokens[role]);
    noteRoom(room, { solo, title: name || (house ? houseTitle(house) : undefined), visited: visited || Date.now() });
  }
}

/**
 * Forget a token that the server no longer accepts. The room stays listed if it has another, or a reason to show.
 * @param {string} room
 * @param {string} token
 * @param {string} [reason]
 */
export function dropToken(room, token, reason) {
  const role = ROLES.find((each) => tokensOf(room)[each] === token);
  if (!role) return;
  const { [role]: _, ...tokens } = tokensOf(room);
  if (!reason && !Object.keys(tokens).length) return forgetRoom(room);
  noteRoom(room, { tokens, ended: { ...knownRoom(room)?.ended, [role]: reason } });
  backUpRoom(room);
}

/** @param {string} room */
export function forgetRoom(room) {
  unlistRoom(room);
  backUpRoom(room);
}
