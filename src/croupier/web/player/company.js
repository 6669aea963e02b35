/** Who else is at the table, with the marker that shows what each colour is worth. */

/** @import { GuestView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */

import { badge, chipIcon, guestLook } from "../cloth/chip.js";
import { h } from "../core/dom.js";
import { drawn } from "../core/draw.js";
import { load } from "../core/loading.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { complain } from "../core/toast.js";

const MOST_SHOWN = 7;

/** @param {Seat} seat */
export function company(seat) {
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

  const render = () => {
    const { length } = others();
    const more = length > MOST_SHOWN && h("li", { class: "more" }, `+${length - MOST_SHOWN}`);
    const attributes = { class: "company", "aria-label": t("company.label"), hidden: !length };
    return h("ul", attributes, others().slice(0, MOST_SHOWN).map(entry), more);
  };
  return drawn(seat, render, () => others().map(({ label, rack }) => [label, rack?.colour, rack?.value]));
}

/** The parts of a party that a player at a table may ask for. */
export function party() {
  return load(() => import("../party/index.js"), "party/party.css");
}

/** @param {Seat} seat */
export function openGuests({ room }) {
  return party().then(({ openRoomSheet }) => openRoomSheet(room), complain);
}
