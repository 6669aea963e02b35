/** The door: a guest who has scanned the code gives a name. */

/** @import { Door, Joined } from "../../protocol.js" */

import { addressOf, go } from "../../core/route.js";
import { hasSatIn, keepToken, recall, remember, tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { newId, request } from "../../net/http.js";
import { field, form, hint, textInput } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { confirmed } from "../../ui/sheet.js";
import { toast } from "../../ui/toast.js";

/**
 * @param {HTMLElement} root
 * @param {string} room
 * @param {string | null} invite
 * @param {string} [card] A team's card, which takes the place of the invitation.
 */
export async function showJoin(root, room, invite, card) {
  const path = `/api/rooms/${encodeURIComponent(room)}`;
  /** Check the invitation first, so that nobody types a name only to be refused. @returns {Promise<Door>} */
  const knock = (name = "") => request(`${path}/door`, { body: { invite, card, name } });
  const { name: title, team } = await knock();
  const name = textInput(recall("name", ""), { autocomplete: "nickname", enterkeyhint: "go" });
  /** An idempotency key for each name that is tried, so that a retry after a lost answer makes no second guest. */
  const keys = new Map();
  const join = async () => {
    const typed = name.value;
    // Another tab may have taken a seat since this form was shown.
    if (tokensOf(room).guest) {
      go(addressOf(room), { replace: true });
      return toast(t("seat.already"));
    }
    const second = { title: t("seat.second"), text: t("seat.second-means"), action: t("seat.second-take") };
    if (!keys.size && hasSatIn(room) && !(await confirmed(second))) return;
    if (!keys.has(typed) && !(await isNewcomer(typed, await knock(typed)))) return;
    keys.set(typed, keys.get(typed) ?? newId());
    /** @type {Joined} */
    const { token } = await request(`${path}/guests`, { body: { id: keys.get(typed), name: typed, invite, card } });
    remember("name", typed);
    takeSeat(room, token);
  };
  const questions = form(
    { action: t("join.action"), submit: join },
    team && h("p", {}, t("teams.member", { team })),
    field(t("join.name"), name),
  );
  showDoor(root, title, questions);
  name.focus();
}

/**
 * Ask before making a second seat. The name may be the guest's own, from the guest list or from another browser.
 * @param {string} name
 * @param {Door} door
 */
async function isNewcomer(name, { listed, taken }) {
  const action = t("join.another");
  if (listed) return confirmed({ title: t("join.listed", { name }), text: t("join.use-card"), action });
  return !taken || confirmed({ title: t("join.taken", { name }), text: t("join.namesake"), action });
}

/** @param {HTMLElement} root @param {string} title The event's name, if it has one. @param {HTMLElement} questions */
export function showDoor(root, title, questions) {
  const door = h(
    "div",
    { class: "card door" },
    h("img", { src: "/web/styles/mark.svg", alt: "" }),
    h("h1", {}, title || t("join.title")),
    questions,
    hint(t("join.note")),
  );
  fill(root, h("div", { class: "hall centred baize" }, door));
}

/** Keep a new seat's token in this browser, and go to the table. @param {string} room @param {string} token */
export function takeSeat(room, token) {
  keepToken(room, "guest", token);
  remember("guide", recall("guide", "due"));
  go(addressOf(room), { replace: true });
}
