/** The television: one table, the standings and the way in, large enough to read across a room. It only watches. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { QrCode } from "../../ui/qr.js" */

import { t } from "../../core/text.js";
import { stayAwake } from "../../ui/awake.js";
import { fill, h } from "../../ui/dom.js";
import { followInvitation, lanCommand, qrPicture } from "../../ui/qr.js";
import { framed, rendered } from "../../ui/render.js";
import { attend } from "../attending.js";
import { gameClock, logo } from "../face.js";
import { roomName } from "../naming.js";
import { isSecret } from "../podium.js";
import { board, isCrowd } from "./board.js";
import { finale, lines, message } from "./occasions.js";
import { remote } from "./remote.js";
import { resultsBoard } from "./results-board.js";
import { stage } from "./stage.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showTelevision(root, room) {
  const table = h("div", { class: "tv-table" });
  /** @type {Seat | null} */
  let watched = null;
  const isOver = () => room.view.settings.ended || Boolean(room.view.game?.over);
  const title = h(
    "div",
    { class: "tv-title" },
    logo(room),
    rendered(room, () => h("h1", {}, roomName(room.view))),
    gameClock(room),
  );
  const screen = h(
    "div",
    { class: "tv" },
    title,
    lines(room, () => watched),
    table,
    framed(room, finale(room), () => ({ hidden: !isOver() })),
    board(room, () => watched),
    entrance(room),
    message(room),
    remote(room),
  );
  fill(root, h("div", { class: "tv-set baize" }, screen));
  /** @param {Seat | null} seat */
  const show = (seat) => {
    watched = seat;
    room.emit("change");
    const interval = h("div", { class: "tv-interval" }, h("p", {}, t("party.no-tables")));
    fill(table, !seat ? interval : seat.table.board ? resultsBoard(seat) : stage(seat));
  };
  framed(room, screen, () => ({
    "data-interval": !watched || isOver(),
    "data-finale": isOver(),
    "data-secret": isSecret(room),
    "data-board": Boolean(watched?.table.board) && !isOver(),
    "data-lending": Boolean(watched) && !isOver() && !isCrowd(room.view),
  }));
  stayAwake(room.signal);
  attend(room, show);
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
  return rendered(room, render, () => [room.view.settings, code?.url]);
}
