/** A room for one player, who is its host as well as its first guest. */

/** @import { HouseSummary, Joined, OpenedRoom, RoomView } from "../protocol.js" */

import { addressOf, go } from "../core/route.js";
import { keepToken, knownRooms, noteRoom, recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { newId, Refusal, request } from "../net/http.js";
import { dropToken, forgetRoom } from "../net/kept-rooms.js";
import { field, openForm, textInput } from "./controls.js";

/** Go to the player's own room at a house, opening one if there is none. @param {HouseSummary} house @param {boolean} keyNeeded */
export async function playAt(house, keyNeeded) {
  // A room stored by an earlier release may have no `solo`. Its title is then that of its house.
  const own = knownRooms().filter(({ solo, title }) => (solo ? solo === house.name : title === houseTitle(house)));
  for (const { room, tokens } of own) {
    const view = tokens.host && tokens.guest ? await look(room, tokens.guest) : null;
    if (view?.tables.some((table) => table.house === house.name)) return go(addressOf(room));
  }
  await startAfresh(house.name, keyNeeded);
}

/**
 * Fetch a room's view. If the token no longer works, forget it and return null.
 * @param {string} room @param {string} token @returns {Promise<RoomView | null>}
 */
export function look(room, token) {
  return request(`/api/rooms/${encodeURIComponent(room)}`, { token }).catch((error) => {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    if (error.details.reason) dropToken(room, token, String(error.details.reason));
    else forgetRoom(room);
    return null;
  });
}

/** @param {string} house @param {boolean} keyNeeded */
export async function startAfresh(house, keyNeeded) {
  if (!keyNeeded) return openRoom(house);
  const key = recall("key", "");
  if (!key) return askForKey(house);
  await openRoom(house, key).catch((error) => {
    if (!(error instanceof Refusal && error.code === "wrong_key")) throw error;
    askForKey(house);
  });
}

/** @param {string} house */
function askForKey(house) {
  const input = textInput("", { autocapitalize: "none", spellcheck: "false" });
  const submit = () => openRoom(house, input.value);
  openForm({ title: t("front.key"), action: t("front.enter"), submit }, field(t("front.key-needed"), input));
  input.focus();
}

/** @param {string} house @param {string} [key] */
async function openRoom(house, key) {
  go(addressOf(await openOwnRoom(house, key)));
}

/**
 * Open a room and join it, and return its id.
 * @param {string} [house] @param {string} [key]
 * @param {(opened: OpenedRoom) => Promise<void>} [arrange] What the host does before the player joins.
 */
export async function openOwnRoom(house, key, arrange) {
  /** @type {OpenedRoom} */
  const opened = await request("/api/rooms", {
    body: { id: newId(), house, pace: "on-demand", invite: true, key },
  });
  const { room, token, invite } = opened;
  if (key) remember("key", key);
  await arrange?.(opened);
  // Playing alone asks for no name, so use the last one given, or "Host", for any friends who join later.
  const name = recall("name", t("front.as-host"));
  /** @type {Joined} */
  const guest = await request(`/api/rooms/${room}/guests`, { body: { id: newId(), name, invite } });
  keepToken(room, "host", token);
  keepToken(room, "guest", guest.token);
  noteRoom(room, { solo: house });
  return room;
}
