/** Who is ahead: on a screen, and on paper. */

/** @import { Child } from "../core/dom.js" */
/** @import { Room } from "../core/room.js" */
/** @import { GuestView, RoomView } from "../protocol.js" */

import { toneOf } from "../cloth/slip.js";
import { button, columns, hint } from "../core/controls.js";
import { h } from "../core/dom.js";
import { cents, money, signed } from "../core/money.js";
import { locale, t } from "../core/text.js";
import { guestName, roomName } from "./naming.js";

/**
 * Guests by what they have won, so that a top-up buys no place. Equals share a place.
 * @param {RoomView} view
 */
export function ranked(view) {
  const guests = view.guests.filter((guest) => !guest.removed).sort((a, b) => cents(b.net) - cents(a.net));
  return guests.map((guest) => ({ guest, place: 1 + guests.findIndex((each) => each.net === guest.net) }));
}

/**
 * @param {RoomView} view
 * @param {(guest: GuestView) => Child} [name] What stands in a guest's cell.
 */
export function standingsTable(view, name = guestName) {
  const places = ranked(view);
  if (!places.length) return hint(t("party.nobody"));
  const head = columns(
    [t("party.column.place"), t("party.column.guest")],
    [t("party.column.worth"), t("party.column.net")],
  );
  const rows = places.map(({ guest, place }) =>
    h(
      "tr",
      { class: guest.id === view.you.guest && "you" },
      h("td", {}, place),
      h("th", { scope: "row" }, name(guest)),
      h("td", { class: "figure" }, money(guest.worth)),
      h("td", { class: `figure ${toneOf(guest.net)}` }, signed(guest.net)),
    ),
  );
  return h("table", { class: "ledger standings" }, head, h("tbody", {}, rows));
}

/** @param {RoomView} view */
export function standingsTitle(view) {
  return t(view.settings.ended ? "party.final-standings" : "party.standings");
}

/**
 * While this button is in the page, printing gives the standings, by the browser's own menu too.
 * @param {Room} room
 */
export function printButton(room) {
  const control = button(t("party.print"), () => print());
  const lay = () => {
    if (!control.isConnected || document.querySelector(".printout")) return;
    const page = printout(room);
    document.body.append(page);
    document.documentElement.classList.add("printing");
    const done = () => {
      page.remove();
      document.documentElement.classList.remove("printing");
    };
    addEventListener("afterprint", done, { once: true });
  };
  addEventListener("beforeprint", lay, { signal: room.signal });
  return control;
}

/** @param {Room} room */
function printout({ view, now }) {
  const when = new Date(now()).toLocaleString(locale, { dateStyle: "full", timeStyle: "short" });
  return h(
    "div",
    { class: "printout" },
    h("h1", {}, roomName(view)),
    h("p", {}, `${standingsTitle(view)} · ${when}`),
    standingsTable({ ...view, you: { ...view.you, guest: null } }, (guest) => h("bdi", {}, guest.label)),
    hint(t("party.printout-note")),
  );
}
