/** Opening a room for one player, who is its host as well as its first guest. */

/** @import { Joined, RoomOpened } from "../protocol.js" */

import { field, openForm, textInput } from "../core/controls.js";
import { newId, Refusal, request } from "../core/http.js";
import { addressOf, go } from "../core/route.js";
import { keepToken, recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";

/** @param {string} house @param {boolean} keyNeeded */
export async function playAt(house, keyNeeded) {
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
  /** @type {RoomOpened} */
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
  go(addressOf(room));
}
