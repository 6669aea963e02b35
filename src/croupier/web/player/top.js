/** The bar above the table: the menu, the house, its posted limits and the tools. */

/** @import { Seat } from "../net/seat.js" */
/** @import { MenuSlots } from "./menu.js" */

import { tallyBoard } from "../cloth/tally.js";
import { t } from "../core/text.js";
import { tableTitle, wheelName } from "../core/wording.js";
import { h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { openGuests } from "./company.js";
import { openMenu } from "./menu.js";
import { flip, preferences } from "./preferences.js";
import { limitsPlaque } from "./rules.js";

/** @param {Seat} seat @param {{ menu: MenuSlots, tools: HTMLElement }} slots */
export function topBar(seat, slots) {
  const title = rendered(seat, () => h("h1", {}, tableTitle(seat.table.name)));
  const switches = rendered(seat, () =>
    h(
      "div",
      { class: "switches" },
      preferences(seat).map(
        (each) =>
          each.icon && roundButton(each.icon, each.label, () => flip(seat, each), { "aria-pressed": each.read() }),
      ),
    ),
  );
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
        h("p", {}, `${wheelName(seat.house.wheel)} · ${t(`pace.${seat.table.pace}`)}`),
      ),
    ),
    limitsPlaque(seat),
    tallyBoard(seat, { strip: true }),
    h(
      "div",
      { class: "top-tools" },
      slots.tools,
      switches,
      roundButton("guests", t("menu.guests"), () => openGuests(seat)),
    ),
  );
}
