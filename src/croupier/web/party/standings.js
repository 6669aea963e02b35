/** Who is ahead: on a screen, on paper and in a file. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Room } from "../net/room.js" */
/** @import { GameView, GuestView, RoomView } from "../protocol.js" */

import { toneOf } from "../cloth/slip.js";
import { csvFile, moneyCell, textCell } from "../core/csv.js";
import { cents, money, signed } from "../core/money.js";
import { locale, t } from "../core/text.js";
import { button, columns, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { guestName, isFound, roomName } from "./naming.js";

/**
 * Guests by the game's prize rule, or else by what they have won, so that a top-up buys no place. Equals share a place
 * until the raffle has parted them.
 * @param {RoomView} view
 */
export function ranked({ guests: all, game }) {
  const admitted = all.filter(
    (guest) => !guest.removed && (!guest.unplaced || (guest.unplaced === "idle" && !game?.over)),
  );
  if (game?.seed)
    return game.places.flatMap((each) =>
      all.filter(({ id }) => id === each.guest).map((guest) => ({ guest, place: each.place })),
    );
  const measure = measureOf(game);
  const guests = admitted.sort((a, b) => cents(b[measure]) - cents(a[measure]));
  return guests.map((guest) => ({ guest, place: 1 + guests.findIndex((each) => each[measure] === guest[measure]) }));
}

/** What a guest is ranked by. @param {GameView | null} game */
export function measureOf(game) {
  return !game || game.prize === "won" ? "net" : "worth";
}

/** @param {GameView} game */
export function prizeRule({ prize, chips_per_ticket }) {
  return t(`game.rule.${prize}`, { chips: money(chips_per_ticket) });
}

/** @param {Room} room */
export function downloadButton(room) {
  const download = () => {
    const { view } = room;
    const heading = ["place", "guest", "worth", "net", "top-ups", "topped-up", "tickets"];
    const rows = ranked(view).map(({ guest, place }) => [
      place,
      textCell(guest.label),
      moneyCell(guest.worth),
      moneyCell(guest.net),
      guest.top_ups ?? 0,
      moneyCell(guest.topped_up ?? 0),
      guest.tickets ?? "",
    ]);
    save(csvFile([heading.map((name) => textCell(t(`party.column.${name}`))), ...rows]), "standings.csv");
  };
  return button(t("party.download"), download);
}

/**
 * @param {RoomView} view
 * @param {(guest: GuestView) => Child} [name] What stands in a guest's cell.
 * @param {string} [sought] Only guests with this in their names.
 */
export function standingsTable(view, name = guestName, sought = "") {
  const places = ranked(view).filter(({ guest }) => isFound(guest, sought));
  if (!places.length) return hint(t(sought ? "party.not-found" : "party.nobody"));
  const raffle = view.game?.prize === "raffle";
  const head = columns(
    [t(raffle && view.game?.seed ? "party.column.drawn" : "party.column.place"), t("party.column.guest")],
    [t("party.column.worth"), t(raffle ? "party.column.tickets" : "party.column.net")],
  );
  const rows = places.map(({ guest, place }) =>
    h(
      "tr",
      { class: guest.id === view.you.guest && "you" },
      h("td", {}, place),
      h("th", { scope: "row" }, name(guest)),
      h("td", { class: "figure" }, money(guest.worth)),
      raffle
        ? h("td", { class: "figure" }, guest.tickets)
        : h("td", { class: `figure ${toneOf(guest.net)}` }, signed(guest.net)),
    ),
  );
  return h("table", { class: "ledger standings" }, head, h("tbody", {}, rows));
}

/** @param {RoomView} view */
export function standingsTitle(view) {
  if (view.game?.prize === "raffle") return t(view.game.seed ? "party.raffle-order" : "party.raffle-tickets");
  return t(view.settings.ended || view.game?.seed ? "party.final-standings" : "party.standings");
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
    hint(view.game ? prizeRule(view.game) : t("party.printout-note")),
  );
}
