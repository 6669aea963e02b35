/** The television: one wheel, the standings and the way in, large enough to read across a room. It only watches. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { QrCode } from "../../ui/qr.js" */

import { SMALL_TABLE } from "../../constants.js";
import { language, t } from "../../core/text.js";
import { stayAwake } from "../../ui/awake.js";
import { fill, h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { followInvitation, qrPicture } from "../../ui/qr.js";
import { framed, rendered } from "../../ui/render.js";
import { keepSetting } from "../address.js";
import { attend } from "../attending.js";
import { gameClock, logo } from "../face.js";
import { roomName } from "../naming.js";
import { board } from "./board.js";
import { finale, lines, message } from "./occasions.js";
import { remote } from "./remote.js";
import { resultsBoard } from "./results-board.js";
import { shownTable } from "./table.js";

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
    rendered(room, () => h("h1", {}, fitted(roomName(room.view), 1.45))),
  );
  const screen = h(
    "div",
    { class: "tv" },
    fitting(title),
    gameClock(room),
    message(room),
    lines(room, () => watched),
    table,
    framed(room, finale(room), () => ({ hidden: !isOver() })),
    board(room, () => watched),
    entrance(room),
    remote(room),
  );
  fill(root, h("div", { class: "tv-set baize" }, screen));
  /** @param {Seat | null} seat */
  const show = (seat) => {
    watched = seat;
    room.emit("change");
    const interval = h("div", { class: "tv-interval" }, h("p", {}, t("party.no-tables")));
    fill(table, !seat ? interval : seat.table.board ? resultsBoard(seat) : shownTable(seat, screen));
  };
  framed(room, screen, () => ({
    "data-finale": isOver(),
    "data-board": Boolean(watched?.table.board) && !isOver(),
    "data-ended": room.view.settings.ended,
    "data-lending": Boolean(watched) && !isOver() && room.view.guests.length <= SMALL_TABLE && !room.view.teams.length,
  }));
  room.when(
    () => room.view.settings.language,
    (code) => {
      if (!code || code === language) return;
      keepSetting("language", code);
      location.reload();
    },
  );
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
    const shut = room.view.guests.some(({ card }) => card === "unclaimed") ? "tv.scan-card" : "party.locked";
    const note = code?.local ? t("tv.local-only") : code && !code.public && t("tv.same-network");
    return h(
      "div",
      { class: "tv-entrance", hidden: ended },
      h("div", { hidden: locked }, code && qrPicture(code)),
      h(
        "p",
        {},
        h("b", {}, fitted(t(locked ? shut : "tv.scan"), locked ? 4 : 1.25)),
        !locked &&
          code?.short &&
          h(
            "span",
            { class: "short-code" },
            fitted(t("code.or-type", { address: new URL(code.url).host })),
            h("code", {}, code.short),
          ),
        !locked && fitted(note, 1.25),
      ),
    );
  };
  return fitting(
    rendered(room, render, () => [
      room.view.settings,
      code?.url,
      room.view.guests.some(({ card }) => card === "unclaimed"),
    ]),
  );
}
