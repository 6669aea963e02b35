/** The menu: preferences, and everything that stays out of sight until it is wanted. */

/** @import { Seat } from "../core/seat.js" */

import { typedBet } from "../cloth/typed.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { drawn } from "../core/draw.js";
import { request } from "../core/http.js";
import { addressOf, go } from "../core/route.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { startAfresh } from "../core/solo.js";
import { tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";
import { openGuests } from "./company.js";
import { flip, preferences } from "./preferences.js";
import { openRules } from "./rules.js";
import { refillButton } from "./supplies.js";

const KEYS = ["arrows", "shift", "enter", "delete", "move", "chip", "undo", "rebet", "spin"];

/** @param {Seat} seat @param {HTMLElement} extras Entries that other parts of the page add. */
export function openMenu(seat, extras) {
  const switches = drawn(seat, () =>
    h(
      "div",
      { class: "menu-switches" },
      preferences(seat).map((preference) => {
        const state = { role: "switch", "aria-checked": preference.read(), onclick: () => flip(seat, preference) };
        return h("button", { class: "switch", type: "button", ...state }, preference.label);
      }),
    ),
  );

  const hosting = tokensOf(seat.room.id).host;
  const entries = h(
    "div",
    { class: "menu-entries" },
    button(t("typed.label"), () => openTyped(seat)),
    button(t("rules.open"), () => openRules(seat)),
    extras,
    button(t("menu.guests"), () => openGuests(seat)),
    hosting && button(t("host.desk"), () => go(addressOf(seat.room.id, "host"))),
    hosting && refillButton(seat),
    hosting && button(t("menu.afresh"), () => afresh(seat)),
    button(t("help.title"), openHelp),
    button(t("front-page"), () => go("#")),
  );
  const sheet = openSheet({ title: t("menu.title"), class: "menu" }, entries, switches);
  // The menu goes first, so that the sheet which an entry opens gives the focus back to the table.
  entries.addEventListener(
    "click",
    (event) => /** @type {Element} */ (event.target).closest("button") && sheet.close(),
    true,
  );
}

/** @param {Seat} seat */
async function afresh({ house }) {
  if (await confirmed({ title: t("menu.afresh"), text: t("menu.afresh-means"), action: t("menu.afresh") }))
    await startAfresh(house.name, (await request("/api/houses")).key_needed);
}

/** @param {Seat} seat */
function openTyped(seat) {
  const form = typedBet(seat, () => sheet.close());
  const sheet = openSheet({ title: t("typed.label") }, form, h("p", { class: "muted" }, t("typed.help")));
  form.querySelector("input")?.focus();
}

function openHelp() {
  const keys = KEYS.map((key) =>
    h("tr", {}, h("th", { scope: "row" }, h("kbd", {}, t(`keys.${key}.key`))), h("td", {}, t(`keys.${key}`))),
  );
  openSheet(
    { title: t("help.title"), class: "help" },
    ["mouse", "touch"].map((way) => [h("h3", {}, t(`help.${way}.title`)), h("p", {}, t(`help.${way}`))]),
    h("h3", {}, t("help.keys.title")),
    h("table", { class: "ledger" }, h("tbody", {}, keys)),
  );
}
