/** Who else is at the table, with the marker that shows what each colour is worth. */

/** @import { Seat } from "./seat.js" */

import { badge, chipIcon, guestLook } from "../cloth/chip.js";
import { fill, h } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";

const MOST_SHOWN = 7;

/** @param {Seat} seat */
export function company(seat) {
  const element = h("ul", { class: "company", "aria-label": t("company.label") });
  let shown = "";
  seat.follow(() => {
    const { id } = seat.table;
    const others = seat.room.view.guests
      .filter((guest) => guest.table === id && guest.id !== seat.guestId)
      .sort((a, b) => Number(!a.rack) - Number(!b.rack));
    const now = JSON.stringify(others.map(({ label, rack }) => [label, rack?.colour, rack?.value]));
    if (now === shown) return;
    shown = now;
    const listed = others.slice(0, MOST_SHOWN).map((guest) => {
      const marker = guest.rack && t("company.marker", { amount: money(guest.rack.value) });
      return h(
        "li",
        { title: guest.label },
        chipIcon(guestLook(guest, id), badge(guest)),
        h("bdi", {}, guest.label),
        marker && h("span", { class: "muted" }, marker),
      );
    });
    fill(element, listed, others.length > MOST_SHOWN && h("li", { class: "more" }, `+${others.length - MOST_SHOWN}`));
    element.hidden = !others.length;
  });
  return element;
}
