/** The screen of a guest who sits at no table, or whose evening has ended. */

/** @import { Room } from "../../core/room.js" */
/** @import { RoomView } from "../../protocol.js" */

import { button, row } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { drawn } from "../../core/draw.js";
import { money } from "../../core/money.js";
import { go } from "../../core/route.js";
import { t } from "../../core/text.js";
import { roomName } from "../naming.js";
import { fairPlayButton, historyButton } from "../record.js";
import { printButton, ranked, standingsTable, standingsTitle } from "../standings.js";
import { cashDesk } from "./cash-desk.js";
import { hostButton } from "./room-sheet.js";
import { ownSeat } from "./seat.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showLobby(root, room) {
  const me = room.view.you.guest ?? "";
  const desk = drawn(room, () =>
    h(
      "section",
      { class: "card" },
      room.view.settings.ended
        ? [h("h2", {}, t("party.ended")), farewell(room.view)]
        : [h("h2", {}, t("party.cash-desk")), ...cashDesk(room, me), ownSeat(room)],
    ),
  );
  const standings = drawn(room, () => h("div", {}, h("h2", {}, standingsTitle(room.view)), standingsTable(room.view)));
  const hall = h(
    "div",
    { class: "hall narrow baize" },
    drawn(room, () => h("h1", {}, roomName(room.view))),
    desk,
    h("section", { class: "card" }, standings, row(printButton(room))),
    row(
      hostButton(room),
      historyButton(room),
      fairPlayButton(room),
      button(t("front-page"), () => go("#")),
    ),
  );
  fill(root, hall);
}

/** How the evening went for this guest, who may be far down the standings. @param {RoomView} view */
function farewell(view) {
  const places = ranked(view);
  const mine = places.find(({ guest }) => guest.id === view.you.guest);
  if (!mine) return null;
  const outcome = { place: mine.place, count: places.length, amount: money(mine.guest.worth) };
  return h("p", { class: "farewell" }, t("party.farewell", outcome));
}
