/** The rooms that this browser holds a way into. */

/** @import { KnownRoom } from "../core/storage.js" */

import { money } from "../core/money.js";
import { addressOf } from "../core/route.js";
import { firstRole, knownRooms } from "../core/storage.js";
import { locale, plural, t } from "../core/text.js";
import { forgetRoom } from "../net/kept-rooms.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { confirmed } from "../ui/sheet.js";
import { look } from "../ui/solo.js";

const FIRST_SHOWN = 3;

export function roomList() {
  const element = h("section", { class: "known-rooms", "aria-label": t("front.rooms") });
  let most = FIRST_SHOWN;
  /** What the guest has now, in the rooms that have been asked. @type {Map<string, string | undefined>} */
  const worths = new Map();

  /** A round may have been paid since the room was left. @param {KnownRoom} known */
  async function lookUp({ room, tokens, worth }) {
    if (!tokens.guest || worths.has(room)) return;
    worths.set(room, worth);
    const view = await look(room, tokens.guest).catch(() => undefined);
    worths.set(room, view?.guests.find(({ id }) => id === view.you.guest)?.worth);
    if (view !== undefined && worths.get(room) !== worth) render();
  }

  /** @param {KnownRoom} known */
  function entry({ room, tokens, visited, title = t("front.room"), worth: noted }) {
    const worth = worths.get(room) ?? noted;
    const role = firstRole(tokens);
    const when = new Date(visited).toLocaleString(locale, {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    const onclick = async () => {
      const question = {
        title: t("front.forget", { title }),
        text: t("front.forget-means"),
        action: t("front.forget-it"),
      };
      if (!(await confirmed(question))) return;
      forgetRoom(room);
      render();
    };
    return h(
      "li",
      {},
      h(
        "a",
        { href: addressOf(room, role) },
        h("strong", {}, h("bdi", {}, title)),
        h("span", {}, `${role === "guest" && worth ? money(worth) : t(`front.as-${role}`)} · ${when}`),
      ),
      h("button", { type: "button", "aria-label": t("front.forget", { title }), onclick }, icon("close")),
    );
  }

  function render() {
    const rooms = knownRooms().filter(({ tokens }) => Object.keys(tokens).length);
    for (const known of rooms.slice(0, most)) lookUp(known);
    const onclick = () => {
      most = rooms.length;
      render();
      element.querySelectorAll("a")[FIRST_SHOWN].focus();
    };
    element.hidden = !rooms.length;
    fill(
      element,
      h("h2", { class: "caption" }, t("front.rooms")),
      h("ul", {}, rooms.slice(0, most).map(entry)),
      rooms.length > most &&
        h("button", { class: "show-more", type: "button", onclick }, plural("front.more", rooms.length - most)),
    );
  }
  render();
  return element;
}
