/** How to play: the picture of the bets, and the ways to place them. */

/** @import { Seat } from "../net/seat.js" */

import { betGuide } from "../cloth/guide.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

const KEYS = ["arrows", "shift", "enter", "delete", "move", "chip", "undo", "rebet", "spin"];

/** @param {Seat} seat */
function picture(seat) {
  return [h("p", {}, t("guide.how")), betGuide(seat, innerWidth < 640 ? "upright" : "wide")];
}

/** For a guest who has just come in. @param {Seat} seat */
export function openWelcome(seat) {
  const start = button(t("guide.start"), () => sheet.close(), { class: "button primary" });
  const sheet = openSheet({ title: t("help.title"), class: "guide help" }, picture(seat), start);
}

/** @param {Seat} seat */
export function openHelp(seat) {
  const keys = KEYS.map((key) =>
    h("tr", {}, h("th", { scope: "row" }, h("kbd", {}, t(`keys.${key}.key`))), h("td", {}, t(`keys.${key}`))),
  );
  openSheet(
    { title: t("help.title"), class: "guide help" },
    picture(seat),
    ["mouse", "touch"].map((way) => [h("h3", {}, t(`help.${way}.title`)), h("p", {}, t(`help.${way}`))]),
    h("h3", {}, t("help.keys.title")),
    h("table", { class: "ledger" }, h("tbody", {}, keys)),
  );
}
