/** The bar above the table: the menu, the house, its posted limits and the tools. */

/** @import { Seat } from "../core/seat.js" */

import { tallyBoard } from "../cloth/tally.js";
import { h, set, write } from "../core/dom.js";
import { roundButton } from "../core/icons.js";
import { t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { openGuests } from "./company.js";
import { openMenu } from "./menu.js";
import { flip, preferences } from "./preferences.js";
import { limitsPlaque } from "./rules.js";

/** @param {Seat} seat @param {{ menu: HTMLElement, tools: HTMLElement }} slots */
export function topBar(seat, slots) {
  const title = h("h1");
  seat.follow(() => write(title, seat.table.name === seat.house.title ? houseTitle(seat.house) : seat.table.name));
  const switches = preferences(seat).map((preference) => {
    const { icon, label, read } = preference;
    if (!icon) return null;
    const button = roundButton(icon, label, () => flip(seat, preference));
    seat.follow(() => set(button, { "aria-pressed": read() }));
    return button;
  });
  return h(
    "div",
    { class: "top-bar" },
    h(
      "div",
      { class: "top-house" },
      roundButton("menu", t("menu.title"), () => openMenu(seat, slots.menu)),
      h(
        "div",
        { class: "top-title" },
        title,
        h("p", {}, `${t(`wheel.${seat.house.wheel}`)} · ${t(`pace.${seat.table.pace}`)}`),
      ),
    ),
    limitsPlaque(seat),
    tallyBoard(seat, { strip: true }),
    h(
      "div",
      { class: "top-tools" },
      slots.tools,
      h("div", { class: "switches" }, switches),
      roundButton("guests", t("menu.guests"), () => openGuests(seat)),
    ),
  );
}
