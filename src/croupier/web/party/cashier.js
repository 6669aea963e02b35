/** The cashier's screen: latecomers to admit, requests for chips, and extra chips for any guest. */

/** @import { Room } from "../net/room.js" */

import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { stayAwake } from "../ui/awake.js";
import { button, field, hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { openExtra } from "./extra.js";
import { guestName, isFound } from "./naming.js";
import { present } from "./ranking.js";
import { admissions, requests, searchInput } from "./requests.js";

/** The most guests that a search offers extra chips to. */
const MOST_FOUND = 8;

/** @param {HTMLElement} root @param {Room} room */
export function showCashier(root, room) {
  const search = searchInput(room);
  const sought = () => search.value.trim();
  const { amount, list } = requests(room, sought);
  const hall = h(
    "div",
    { class: "hall narrow baize" },
    h("h1", {}, t("front.as-cashier")),
    h("div", { class: "form" }, field(t("party.search"), search)),
    admissions(room, sought),
    h("section", { class: "card" }, h("h2", {}, t("requests.title")), h("div", { class: "form" }, amount), list),
    rendered(room, () => h("section", { class: "card" }, h("h2", {}, t("party.column.extra")), takers(room, sought()))),
  );
  fill(root, hall);
  stayAwake(room.signal);
}

/** @param {Room} room @param {string} sought */
function takers(room, sought) {
  if (!sought) return hint(t("extra.find"));
  const found = present(room.view).filter((guest) => isFound(guest, sought));
  const lines = found.slice(0, MOST_FOUND).map((guest) =>
    h(
      "li",
      { "data-key": guest.id },
      h("div", { class: "grow" }, guestName(guest), hint(t("extra.has", { amount: money(guest.extra ?? 0) }))),
      button(t("host.give"), () => openExtra(room, guest.id), {
        "aria-label": `${t("party.column.extra")}: ${guest.label}`,
      }),
    ),
  );
  return lines.length ? h("ul", { class: "items extras" }, lines) : hint(t("party.not-found"));
}
