/** The host's desk: the door, the game, the tables, the staff's links and the guests. */

/** @import { Child } from "../../ui/dom.js" */
/** @import { Room } from "../../net/room.js" */
/** @import { GuestView } from "../../protocol.js" */

import { go } from "../../core/route.js";
import { noteRoom } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { button, field, hint, row } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { isGeneral, tellRoom } from "../../ui/news.js";
import { framed, rendered } from "../../ui/render.js";
import { closeSheets } from "../../ui/sheet.js";
import { openSeating } from "../dealer/seating.js";
import { guestName, isFound, roomName } from "../naming.js";
import { followCeremony } from "../podium.js";
import { fairPlayButton, historyButton } from "../record.js";
import { admissions, askingForChips, requests, searchInput } from "../requests.js";
import { allLines, printButton, standingsTable, standingsTitle, teamStandings } from "../standings.js";
import { door } from "./door.js";
import { openMessage, openSettings } from "./face.js";
import { gameControls } from "./game.js";
import { openGuestList } from "./guest-list.js";
import { openGuestSheet, openTopUp } from "./guest-sheet.js";
import { links } from "./links.js";
import { accepts, lostCounts, lostPodium, lostTime } from "./losses.js";
import { openPastGames } from "./past-games.js";
import { openPrizes } from "./prizes.js";
import { saveStandings } from "./spreadsheet.js";
import { tables } from "./tables.js";
import { openTeams } from "./teams.js";

/** So many guests need no search. */
const FEW = 8;
/** A longer list of guests is shown only on request. */
const MANY = 100;

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showDesk(root, room) {
  const ended = () => room.view.settings.ended;
  const head = rendered(room, () =>
    h(
      "div",
      { class: "desk-head" },
      h(
        "div",
        { class: "grow" },
        h("p", { class: "caption" }, t(ended() ? "party.ended" : "host.desk")),
        h("h1", {}, roomName(room.view)),
      ),
      row(
        button(t("front-page"), () => go("#")),
        !ended() && [
          button(t("host.settings"), () => openSettings(room)),
          button(t("face.message"), () => openMessage(room)),
          endButton(room),
        ],
      ),
    ),
  );
  const seating = button(t("dealer.seat-guest"), () => openSeating(room));
  const entrance = card(t("host.door"), door(room));
  const floor = h(
    "div",
    { class: "desk-floor" },
    h("section", { class: "card desk-organising" }, organising(room)),
    card(t("game.title"), gameControls(room)),
    card(t("party.tables"), tables(room)),
    card(t("host.links"), links(room)),
  );
  const search = searchInput(room);
  const { amount, list } = requests(room);
  const queue = card(t("requests.title"), [h("div", { class: "form" }, amount), list]);
  const finder = h("div", { class: "form" }, field(t("party.search"), search));
  const everyone = button(t("host.top-up-all"), () => openTopUp(room));
  const download = button(t("party.download"), () => saveStandings(room.view));
  const earlier = button(t("games.title"), () => openPastGames(room));
  framed(room, earlier, () => ({ hidden: (room.view.game?.number ?? 0) < 2 }));
  const teams = rendered(
    room,
    () =>
      h(
        "section",
        { class: "card desk-guests", tabindex: 0, "aria-label": t("teams.title"), hidden: !room.view.teams.length },
        teamStandings(room.view),
      ),
    () => room.view.teams,
  );
  const standings = h(
    "section",
    { class: "card" },
    rendered(room, () => h("h2", {}, standingsTitle(room.view))),
    finder,
    guestTable(room, search),
    row(seating, everyone, printButton(room), download, earlier, historyButton(room), fairPlayButton(room)),
  );
  const guests = h("div", { class: "desk-floor" }, admissions(room), queue, standings, teams);
  for (const each of [entrance, floor, seating, everyone]) framed(room, each, () => ({ hidden: ended() }));
  framed(room, queue, () => ({ hidden: !askingForChips(room).length, class: "card desk-queue" }));
  framed(room, finder, () => ({ hidden: room.view.guests.length <= FEW }));
  followCeremony(room);
  const desk = h("div", {}, head, entrance, floor, guests);
  fill(
    root,
    framed(room, desk, () => ({ class: `hall desk baize${ended() ? " narrow" : ""}` })),
  );
  const noteName = () => room.view.settings.name && noteRoom(room.id, { title: room.view.settings.name });
  room.when(() => room.view.settings.name, noteName);
  noteName();
  room.when(ended, closeSheets);
  tellRoom(room, (notice) => isGeneral(notice) && notice.kind !== "oral_bet");
}

/** What only a large event needs stays folded away. @param {Room} room */
function organising(room) {
  return h(
    "details",
    { class: "more", open: room.view.settings.teams.length > 0 || room.view.guests.some(({ card }) => card) },
    h("summary", {}, t("host.organising")),
    row(
      button(t("list.title"), () => openGuestList(room)),
      button(t("teams.title"), () => openTeams(room)),
      button(t("prizes.title"), () => openPrizes(room)),
    ),
  );
}

/** @param {Room} room */
function endButton(room) {
  const order = /** @type {const} */ ({ type: "end_evening" });
  const end = async () => {
    const losses = [lostCounts(room), lostTime(room), lostPodium(room), t("host.end-warning")];
    if (await accepts(t("host.end"), ...losses)) await room.send(order);
  };
  return button(t("host.end"), end, { class: "button danger", ...room.commands.control(order) });
}

/**
 * @param {string} title
 * @param {Child} content
 */
function card(title, content) {
  return h("section", { class: "card" }, h("h2", {}, title), content);
}

/** The standings, in which each name opens that guest's sheet. @param {Room} room @param {HTMLInputElement} search */
function guestTable(room, search) {
  let most = MANY;
  const showAll = () => {
    most = Number.POSITIVE_INFINITY;
    room.emit("change");
  };
  /** @param {GuestView} guest */
  const name = (guest) =>
    room.view.settings.ended
      ? guestName(guest)
      : button(guestName(guest), () => openGuestSheet(room, guest.id), { class: "guest-button", "data-key": guest.id });
  const found = () => allLines(room.view).filter(({ guest }) => isFound(guest, search.value));
  const render = () => {
    const lines = found();
    return h(
      "div",
      { class: "desk-guests" },
      !room.view.settings.ended && lines.length > 0 && hint(t("host.guests-hint")),
      !lines.length && search.value
        ? hint(t("party.not-found"))
        : standingsTable(room.view, { lines: lines.slice(0, most), name }),
      lines.length > most && row(button(t("host.show-all", { count: lines.length }), showAll)),
    );
  };
  // A bet changes none of this, so a busy round does not render the table again.
  const shows = () => [
    [search.value, most, room.view.settings.ended, room.view.game?.prize, room.view.game?.final],
    found().map(({ place, guest: { label, team, worth, net, unplaced, card, rack } }) => [
      place,
      label,
      team,
      worth,
      net,
      unplaced,
      card,
      rack?.colour,
    ]),
  ];
  return rendered(room, render, shows);
}
