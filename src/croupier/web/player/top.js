/** The bar above the table: the menu, the house, its posted limits and the tools. */

/** @import { Seat } from "./seat.js" */

import { tallyBoard } from "../cloth/tally.js";
import { h, set, write } from "../core/dom.js";
import { t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { roundButton } from "./controls.js";
import { openMenu, preferences } from "./menu.js";
import { limitsPlaque } from "./rules.js";
import { openGuests } from "./supplies.js";

/** @param {Seat} seat @param {{ menu: HTMLElement, tools: HTMLElement }} slots */
export function topBar(seat, slots) {
  const title = h("h1");
  const switches = preferences(seat).map(({ icon, label, read, flip }) => ({
    read,
    button: roundButton(icon, label, flip),
  }));
  seat.follow(() => {
    const { table, house } = seat;
    write(title, table.name === house.title ? houseTitle(house) : table.name);
    for (const { read, button } of switches) set(button, { "aria-pressed": read() });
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
      h(
        "div",
        { class: "switches" },
        switches.map(({ button }) => button),
      ),
      roundButton("guests", t("menu.guests"), () => openGuests(seat)),
    ),
  );
}
