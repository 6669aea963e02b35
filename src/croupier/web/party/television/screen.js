/** The television: one table, the standings and the way in, large enough to read across a room. It only watches. */

/** @import { Room } from "../../core/room.js" */
/** @import { Seat } from "../../core/seat.js" */
/** @import { QrCode } from "../qr.js" */

import { stayAwake } from "../../core/awake.js";
import { fill, h } from "../../core/dom.js";
import { drawn, framed } from "../../core/draw.js";
import { t } from "../../core/text.js";
import { attend } from "../attending.js";
import { roomName } from "../naming.js";
import { followInvitation, lanCommand, qrPicture } from "../qr.js";
import { board, isCrowd, podium } from "./board.js";
import { remote } from "./remote.js";
import { stage } from "./stage.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showTelevision(root, room) {
  const table = h("div", { class: "tv-table" });
  /** @type {Seat | null} */
  let watched = null;
  const screen = h(
    "div",
    { class: "tv" },
    drawn(room, () => h("h1", {}, roomName(room.view))),
    table,
    board(room, () => watched),
    entrance(room),
    remote(room),
  );
  fill(root, h("div", { class: "tv-set baize" }, screen));
  /** @param {Seat | null} seat */
  const show = (seat) => {
    watched = seat;
    room.emit("change");
    fill(table, seat ? stage(seat) : interval(room));
  };
  framed(room, screen, () => ({
    "data-interval": !watched,
    "data-ended": room.view.settings.ended,
    "data-lending": Boolean(watched) && !isCrowd(room.view),
  }));
  stayAwake(room.signal);
  attend(room, show);
}

/** What stands in the table's place when there is none. @param {Room} room */
function interval({ view }) {
  const { ended } = view.settings;
  return h(
    "div",
    { class: "tv-interval" },
    h("p", {}, t(ended ? "party.ended" : "party.no-tables")),
    ended && podium(view),
  );
}

/** @param {Room} room */
function entrance(room) {
  /** @type {QrCode | undefined} */
  let code;
  followInvitation(room, (fresh) => {
    code = fresh;
    room.emit("change");
  });
  const render = () => {
    const { ended, locked } = room.view.settings;
    const note = code?.local ? [t("tv.local-only"), " ", lanCommand()] : code && t("tv.same-network");
    return h(
      "div",
      { class: "tv-entrance", hidden: ended },
      h("div", { hidden: locked }, code && qrPicture(code)),
      h("p", {}, h("b", {}, t(locked ? "party.locked" : "tv.scan")), h("span", { hidden: locked }, note)),
    );
  };
  return drawn(room, render, () => [room.view.settings, code?.url]);
}
