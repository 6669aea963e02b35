/** Who else is at the table, with the marker that shows what each colour is worth. */

/** @import { GuestView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */

import { badge, chipIcon, guestLook } from "../cloth/chip.js";
import { fill, h } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";

const MOST_SHOWN = 7;

/** @param {Seat} seat */
export function company(seat) {
  const element = h("ul", { class: "company", "aria-label": t("company.label") });
  const { id } = seat.table;
  const others = () =>
    seat.room.view.guests
      .filter((guest) => guest.table === id && guest.id !== seat.guestId)
      .sort((a, b) => Number(!a.rack) - Number(!b.rack));

  /** @param {GuestView} guest */
  const entry = (guest) =>
    h(
      "li",
      { title: guest.label },
      chipIcon(guestLook(guest, id), badge(guest)),
      h("bdi", {}, guest.label),
      guest.rack && h("span", { class: "muted" }, t("company.marker", { amount: money(guest.rack.value) })),
    );

  seat.watch(
    () => others().map(({ label, rack }) => [label, rack?.colour, rack?.value]),
    ({ length }) => {
      const more = length > MOST_SHOWN && h("li", { class: "more" }, `+${length - MOST_SHOWN}`);
      fill(element, others().slice(0, MOST_SHOWN).map(entry), more);
      element.hidden = !length;
    },
  );
  return element;
}

/** @param {Seat} seat */
export async function openGuests({ room }) {
  (await import("../party/index.js")).openRoomSheet(room);
}
