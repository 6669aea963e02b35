/** The television: one table, the standings and the way in, large enough to read across a room. It only watches. */

/** @import { Room } from "../../core/room.js" */
/** @import { Seat } from "../../core/seat.js" */

import { fill, h, loadStyle, write } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { attend } from "../attending.js";
import { following } from "../following.js";
import { roomName } from "../naming.js";
import { followInvitation, lanCommand, qrPicture } from "../qr.js";
import { board, podium } from "./board.js";
import { remote } from "./remote.js";
import { stage } from "./stage.js";

await Promise.all(["television.css", "boards.css"].map((name) => loadStyle(new URL(name, import.meta.url))));

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showTelevision(root, room) {
  const table = h("div", { class: "tv-table" });
  const standings = board(room);
  const screen = h(
    "div",
    { class: "tv" },
    following(room, h("h1"), () => roomName(room.view)),
    table,
    standings.element,
    entrance(room),
    remote(room.signal),
  );
  fill(root, h("div", { class: "tv-set baize" }, screen));
  /** @param {Seat | null} seat */
  const show = (seat) => {
    standings.watch(seat);
    fill(table, seat ? stage(seat) : interval(room));
  };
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
  const [code, heading, note] = [h("div"), h("b"), h("span")];
  const element = h("div", { class: "tv-entrance" }, code, h("p", {}, heading, note));
  const update = () => {
    const { ended, locked } = room.view.settings;
    element.hidden = ended;
    code.hidden = note.hidden = locked;
    write(heading, t(locked ? "party.locked" : "tv.scan"));
  };
  followInvitation(room, (fresh) => {
    fill(code, qrPicture(fresh));
    fill(note, fresh.local ? [t("tv.local-only"), " ", lanCommand()] : t("tv.same-network"));
  });
  room.on("change", update);
  update();
  return element;
}
