/** The menu: preferences, and everything that stays out of sight until it is wanted. */

/** @import { Seat } from "../net/seat.js" */

import { typedBet } from "../cloth/typed.js";
import { plain } from "../core/money.js";
import { addressOf, go } from "../core/route.js";
import { tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";
import { request } from "../net/http.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openLanguages } from "../ui/languages.js";
import { load } from "../ui/loading.js";
import { rendered } from "../ui/render.js";
import { confirmed, openSheet } from "../ui/sheet.js";
import { startAfresh } from "../ui/solo.js";
import { openGuests, openReactions } from "./company.js";
import { flip, preferences } from "./preferences.js";
import { openRules } from "./rules.js";
import { askButton, refillButton } from "./supplies.js";

/** @typedef {ReturnType<typeof menuSlots>} MenuSlots */

/** Places for the entries that load after the table. */
export function menuSlots() {
  const slot = () => h("div", { class: "menu-slot" });
  return { betting: slot(), figures: slot(), rules: slot() };
}

/** @param {Seat} seat @param {MenuSlots} slots */
export function openMenu(seat, slots) {
  const switches = rendered(seat, () =>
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
  const groups = {
    betting: [
      button(t("typed.label"), () => openTyped(seat)),
      slots.betting,
      hosting ? refillButton(seat) : askButton(seat),
    ],
    figures: [slots.figures, seat.stakes.length > 0 && button(t("menu.test-slip"), () => testSlip(seat))],
    rules: [
      button(t("help.title"), async () => (await help()).openHelp(seat)),
      button(t("rules.open"), () => openRules(seat)),
      slots.rules,
    ],
    room: [
      button(t("menu.guests"), () => openGuests(seat)),
      seat.players.length > 1 && !seat.crowded && button(t("reaction.send"), () => openReactions(seat)),
      hosting && button(t("host.desk"), () => go(addressOf(seat.room.id, "host"))),
      hosting && button(t("menu.afresh"), () => afresh(seat)),
      button(t("language.title"), () => openLanguages()),
      button(t("front-page"), () => go("#")),
    ],
  };
  const entries = h(
    "div",
    { class: "menu-entries" },
    Object.entries(groups).map(([name, group]) =>
      h("div", {}, h("h3", { class: "caption" }, t(`menu.group.${name}`)), group),
    ),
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
function testSlip({ room, table, house, stakes, guest }) {
  const slip = stakes.map(({ amount, position }) => `${plain(amount)} on ${position}`).join("; ");
  const question = { house: house.name, room: room.id, table: table.id, slip, bankroll: plain(guest?.worth ?? 0) };
  go(`#${new URLSearchParams({ lab: "system", ...question })}`);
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

export function help() {
  return load(() => import("./help.js"), "cloth/guide.css");
}
