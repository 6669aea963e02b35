/** A room for one player, who is its host as well as its first guest. */

/** @import { HouseSummary, Joined, OpenedRoom, RoomView } from "../protocol.js" */

import { addressOf, go } from "../core/route.js";
import { dropToken, forgetRoom, keepToken, knownRooms, noteRoom, recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { newId, Refusal, request } from "../net/http.js";
import { field, openForm, textInput } from "./controls.js";

/** Back to the player's own room at a house, or into a new one. @param {HouseSummary} house @param {boolean} keyNeeded */
export async function playAt(house, keyNeeded) {
  // Version 1 of the list does not note a room's house, but calls the room after it.
  const own = knownRooms().filter(({ solo, title }) => (solo ? solo === house.name : title === houseTitle(house)));
  for (const { room, tokens } of own) {
    const view = tokens.host && tokens.guest ? await look(room, tokens.guest) : null;
    if (view?.tables.some((table) => table.house === house.name)) return go(addressOf(room));
  }
  await startAfresh(house.name, keyNeeded);
}

/** A room as it is now, unless the token no longer opens it. @param {string} room @param {string} token @returns {Promise<RoomView | null>} */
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
  /** @type {OpenedRoom} */
  const { room, token, invite } = await request("/api/rooms", {
    body: { id: newId(), house, pace: "on-demand", invite: true, key },
  });
  if (key) remember("key", key);
  // Nobody is asked for a name here, yet friends who join later must know who this is.
  const name = recall("name", t("front.as-host"));
  /** @type {Joined} */
  const guest = await request(`/api/rooms/${room}/guests`, { body: { id: newId(), name, invite } });
  keepToken(room, "host", token);
  keepToken(room, "guest", guest.token);
  noteRoom(room, { solo: house });
  go(addressOf(room));
}
