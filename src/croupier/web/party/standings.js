/** The standings of the guests and of the teams as tables, for a screen or for paper. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Room } from "../net/room.js" */
/** @import { GameView, GuestView, RoomView, TeamView } from "../protocol.js" */
/** @import { Line } from "./ranking.js" */

import { toneOf } from "../cloth/slip.js";
import { money, signed } from "../core/money.js";
import { locale, plural, t } from "../core/text.js";
import { button, columns, hint, part, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { guestName, prizeRule, roomName } from "./naming.js";
import { winnersList } from "./podium.js";
import { printingButton } from "./printing.js";
import { ranked, scoreOf, scoreText, unranked } from "./ranking.js";

/** @param {RoomView} view */
export function standingsTitle(view) {
  if (view.game?.prize === "raffle") return t(view.game.seed ? "party.raffle-order" : "party.raffle-tickets");
  return t(view.settings.ended || view.game?.seed ? "party.final-standings" : "party.standings");
}

/** Those who have a place, and then those who have none. @param {RoomView} view */
export function allLines(view) {
  return [...ranked(view), ...unranked(view)];
}

/**
 * @param {RoomView} view
 * @param {{ lines?: Line[], name?: (guest: GuestView) => Child, marked?: string | null }} [options] `name` fills a
 * guest's cell, and the `marked` guest's line stands out.
 */
export function standingsTable(view, { lines = allLines(view), name = guestName, marked = view.you.guest } = {}) {
  if (!lines.length) return hint(t("party.nobody"));
  const raffle = view.game?.prize === "raffle";
  const head = columns(
    [t(raffle && view.game?.seed ? "party.column.drawn" : "party.column.place"), t("party.column.guest")],
    [t("party.column.worth"), t(raffle ? "party.column.tickets" : "party.column.net")],
  );
  const rows = lines.map(({ guest, place }) => {
    const facts = [guest.team, !place && whyUnplaced(guest)].filter(Boolean).join(" · ");
    return h(
      "tr",
      { class: guest.id === marked && "you" },
      h("td", {}, place ?? "–"),
      h("th", { scope: "row" }, name(guest), facts !== "" && hint(facts)),
      h("td", { class: "figure" }, money(view.game?.prize === "held" ? scoreOf(guest) : guest.worth)),
      raffle
        ? h("td", { class: "figure" }, guest.tickets)
        : h("td", { class: `figure ${toneOf(guest.net)}` }, signed(guest.net)),
    );
  });
  const more = unlisted(view) > 0 && h("tr", {}, h("td", { colspan: 4 }, plural("crowd.more", unlisted(view))));
  return h("table", { class: "ledger standings" }, head, h("tbody", {}, rows, more));
}

/** How many guests a phone's standings leave out, in a large room. @param {RoomView} view */
function unlisted(view) {
  return view.crowd ? (view.crowd.guests ?? 0) - allLines(view).length : 0;
}

/** Where a phone lists only the leaders, a button that fetches the whole standings as they are now. @param {Room} room */
export function everybodyButton(room) {
  const open = async () => {
    /** @type {RoomView} */
    const view = await room.request("");
    const sheet = openSheet({ title: standingsTitle(view) }, standingsTable(view), teamStandings(view));
    sheet.body.append(row(printButton({ view, now: room.now, signal: sheet.signal })));
  };
  return unlisted(room.view) > 0 && row(button(t("crowd.everybody"), open));
}

/** @param {GuestView} guest */
export function whyUnplaced({ unplaced = "idle", card }) {
  return t(card === "unclaimed" && unplaced === "idle" ? "party.not-arrived" : `party.unplaced.${unplaced}`);
}

/** The teams' standings under their heading, or nothing if there are none. @param {{ teams: TeamView[], game: Pick<GameView, "prize"> | null }} view */
export function teamStandings({ teams, game }) {
  const head = columns(
    [t("party.column.place"), t("party.column.team")],
    [t("party.column.members"), t("party.column.average")],
  );
  const rows = teams.map(({ place, team, members, average }) =>
    h(
      "tr",
      {},
      h("td", {}, place),
      h("th", { scope: "row" }, h("bdi", {}, team)),
      h("td", { class: "figure" }, members),
      h("td", { class: "figure" }, scoreText(game, average)),
    ),
  );
  return (
    rows.length > 0 &&
    part(t("teams.title"), h("table", { class: "ledger team-standings" }, head, h("tbody", {}, rows)))
  );
}

/** @param {Pick<Room, "view" | "now" | "signal">} room */
export function printButton(room) {
  return printingButton(t("party.print"), room.signal, () => {
    const { view } = room;
    const when = new Date(room.now()).toLocaleString(locale, { dateStyle: "full", timeStyle: "short" });
    return [
      h("h1", {}, roomName(view)),
      h("p", {}, `${standingsTitle(view)} · ${when}`),
      view.game && winnersList(view.game.prizes),
      teamStandings(view),
      standingsTable(view, { name: (guest) => h("bdi", {}, guest.label), marked: null }),
      hint(view.game ? prizeRule(view.game) : t("party.printout-note")),
    ];
  });
}
