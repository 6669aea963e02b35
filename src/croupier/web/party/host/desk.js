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
import { guestName, roomName } from "../naming.js";
import { followCeremony } from "../podium.js";
import { fairPlayButton, historyButton } from "../record.js";
import { requests, searchInput, waiting } from "../requests.js";
import { downloadButton, printButton, standingsTable, standingsTitle } from "../standings.js";
import { door } from "./door.js";
import { openMessage, openSettings } from "./face.js";
import { gameControls } from "./game.js";
import { openGuestSheet, openTopUp } from "./guest-sheet.js";
import { links } from "./links.js";
import { accepts, lostCounts, lostPodium, lostTime } from "./losses.js";
import { tables } from "./tables.js";

/** So many guests need no search. */
const FEW = 8;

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
    card(t("game.title"), gameControls(room)),
    card(t("party.tables"), tables(room)),
    card(t("host.links"), links(room)),
  );
  const search = searchInput(room);
  const { amount, list } = requests(room);
  const queue = card(t("requests.title"), [h("div", { class: "form" }, amount), list]);
  const finder = h("div", { class: "form" }, field(t("party.search"), search));
  const everyone = button(t("host.top-up-all"), () => openTopUp(room));
  const standings = h(
    "section",
    { class: "card" },
    rendered(room, () => h("h2", {}, standingsTitle(room.view))),
    finder,
    h(
      "div",
      { class: "desk-guests" },
      rendered(room, () => h("div", {}, guestList(room, search.value))),
    ),
    row(seating, everyone, printButton(room), downloadButton(room), historyButton(room), fairPlayButton(room)),
  );
  const guests = h("div", { class: "desk-floor" }, standings, queue);
  for (const each of [entrance, floor, seating, everyone]) framed(room, each, () => ({ hidden: ended() }));
  framed(room, queue, () => ({ hidden: !waiting(room).length, class: "card desk-queue" }));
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

/** @param {Room} room @param {string} sought */
function guestList(room, sought) {
  const { view } = room;
  /** @param {GuestView} guest */
  const name = (guest) =>
    view.settings.ended
      ? guestName(guest)
      : button(guestName(guest), () => openGuestSheet(room, guest.id), { class: "guest-button", "data-key": guest.id });
  const advice = !view.settings.ended && view.guests.some((guest) => !guest.removed) && hint(t("host.guests-hint"));
  return [advice, standingsTable(view, name, sought)];
}
