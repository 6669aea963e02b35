/** The door: a guest who has scanned the code gives a name. */

/** @import { Joined, RoomView } from "../../protocol.js" */

import { field, form, hint, textInput } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { newId, request } from "../../core/http.js";
import { addressOf, go } from "../../core/route.js";
import { keepToken, recall, remember } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { toast } from "../../core/toast.js";

/**
 * @param {HTMLElement} root
 * @param {string} room
 * @param {string | null} invite
 */
export function showJoin(root, room, invite) {
  const name = textInput(recall("name", ""), { autocomplete: "nickname", enterkeyhint: "go" });
  /** One key for each name tried, so that asking again after a lost answer makes no second guest. */
  const keys = new Map();
  const join = async () => {
    keys.set(name.value, keys.get(name.value) ?? newId());
    const body = { id: keys.get(name.value), name: name.value, invite };
    /** @type {Joined} */
    const { token } = await request(`/api/rooms/${encodeURIComponent(room)}/guests`, { body });
    keepToken(room, "guest", token);
    remember("name", body.name);
    go(addressOf(room), { replace: true });
    await tellNamesake(room, token);
  };
  const card = h(
    "div",
    { class: "card door" },
    h("img", { src: new URL("../../styles/mark.svg", import.meta.url).href, alt: "" }),
    h("h1", {}, t("join.title")),
    form(t("join.action"), join, field(t("join.name"), name)),
    hint(t("join.note")),
  );
  fill(root, h("div", { class: "hall centred baize" }, card));
  name.focus();
}

/** A name that is taken may be the guest's own, from a phone that has died. @param {string} room @param {string} token */
async function tellNamesake(room, token) {
  /** @type {RoomView} */
  const { you, guests } = await request(`/api/rooms/${encodeURIComponent(room)}`, { token });
  const guest = guests.find(({ id }) => id === you.guest);
  if (guest && guest.label !== guest.name) toast(t("join.namesake", { label: guest.label }));
}
