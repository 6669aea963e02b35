/** The rooms that this browser holds a way into. */

/** @import { KnownRoom } from "../core/storage.js" */

import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { money } from "../core/money.js";
import { addressOf } from "../core/route.js";
import { confirmed } from "../core/sheet.js";
import { firstRole, forgetRoom, knownRooms } from "../core/storage.js";
import { locale, plural, t } from "../core/text.js";

const FIRST_SHOWN = 3;

export function roomList() {
  const element = h("section", { class: "known-rooms", "aria-label": t("front.rooms") });
  let most = FIRST_SHOWN;

  /** @param {KnownRoom} known */
  function entry({ room, tokens, visited, title = t("front.room"), worth }) {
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
      draw();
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

  function draw() {
    const rooms = knownRooms();
    const onclick = () => {
      most = rooms.length;
      draw();
      element.querySelectorAll("a")[FIRST_SHOWN].focus();
    };
    element.hidden = !rooms.length;
    fill(
      element,
      h("h2", { class: "caption" }, t("front.rooms")),
      h("ul", {}, rooms.slice(0, most).map(entry)),
      rooms.length > most &&
        h("button", { class: "more-rooms", type: "button", onclick }, plural("front.more", rooms.length - most)),
    );
  }
  draw();
  return element;
}
