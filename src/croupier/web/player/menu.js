/** The menu: preferences, and everything that stays out of sight until it is wanted. */

/** @import { IconName } from "../core/icons.js" */
/** @import { Seat } from "./seat.js" */

import { clothWords } from "../cloth/cloth.js";
import { typedBet } from "../cloth/typed.js";
import { h, set } from "../core/dom.js";
import { go } from "../core/route.js";
import { openSheet } from "../core/sheet.js";
import { remember, tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { openRules } from "./rules.js";
import { openGuests, topUp } from "./supplies.js";

const KEYS = ["arrows", "shift", "enter", "delete", "move", "chip", "undo", "rebet", "spin"];

/** @typedef {{ icon: IconName, label: string, read: () => boolean, flip: () => void }} Preference */

/** @param {Seat} seat @returns {Preference[]} */
export function preferences(seat) {
  /** @type {Preference} */
  const quick = {
    icon: "quick",
    label: t("menu.quick"),
    read: () => seat.quick,
    flip() {
      seat.quick = !seat.quick;
    },
  };
  /** @type {Preference} */
  const audible = {
    icon: "sound",
    label: t("menu.sound"),
    read: () => !sound.muted,
    flip() {
      sound.muted = !sound.muted;
      seat.refresh();
    },
  };
  return seat.table.pace === "on-demand" ? [quick, audible] : [audible];
}

/** @param {Seat} seat @param {HTMLElement} extras Entries that other parts of the page add. */
export function openMenu(seat, extras) {
  const french = {
    label: t("menu.french-cloth"),
    read: () => clothWords(seat) === "fr",
    flip() {
      remember("cloth", french.read() ? "en" : "fr");
      seat.refresh();
    },
  };
  const switches = [...preferences(seat), french].map(({ label, read, flip }) => {
    const onclick = () => {
      flip();
      set(button, { "aria-checked": read() });
    };
    const button = h(
      "button",
      { class: "switch", type: "button", role: "switch", "aria-checked": read(), onclick },
      label,
    );
    return button;
  });

  /** @param {string} key @param {() => unknown} onclick */
  const entry = (key, onclick) => h("button", { class: "button", type: "button", onclick }, t(key));
  const hosting = tokensOf(seat.room.id).host;
  const entries = h(
    "div",
    { class: "menu-entries" },
    entry("typed.label", () => openTyped(seat)),
    entry("rules.open", () => openRules(seat)),
    extras,
    entry("menu.guests", () => openGuests(seat)),
    hosting && entry("menu.host", async () => (await import("../party/index.js")).openHostSheet(seat.room)),
    hosting && entry("refill.action", () => topUp(seat)),
    entry("help.title", openHelp),
    entry("front-page", () => go("#")),
  );
  const sheet = openSheet(
    { title: t("menu.title"), class: "menu" },
    entries,
    h("div", { class: "menu-switches" }, switches),
  );
  // The menu goes first, so that the sheet which an entry opens gives the focus back to the table.
  entries.addEventListener(
    "click",
    (event) => /** @type {Element} */ (event.target).closest("button") && sheet.close(),
    true,
  );
}

/** @param {Seat} seat */
function openTyped(seat) {
  const form = typedBet(seat);
  const sheet = openSheet({ title: t("typed.label") }, form, h("p", { class: "muted" }, t("typed.help")));
  form.addEventListener("placed", sheet.close);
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
