/** A dealer's or a television's place at one table, as tables open, change and close. */

/** @import { Room } from "../core/room.js" */

import { select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { Seat } from "../core/seat.js";
import { t } from "../core/text.js";
import { keepTable, setting } from "./address.js";
import { following } from "./following.js";

const RETRY = 2000;

/**
 * Call `show` with a seat at the chosen table, and again whenever that seat ends. With no table, it is given none.
 * @param {Room} room
 * @param {(seat: Seat | null) => void} show
 * @param {string} [pace] The pace to prefer, until a table has been chosen.
 */
export async function attend(room, show, pace) {
  while (!room.signal.aborted) {
    const { tables, settings } = room.view;
    const asked = setting("table");
    // A table that has gone was most likely replaced, by the newest.
    const table = asked
      ? (room.table(asked) ?? tables.at(-1))
      : (tables.find((each) => each.pace === pace) ?? tables[0]);
    if (!table) {
      show(null);
      await until(room, () => room.view.tables.length > 0 || room.view.settings.ended !== settings.ended);
      continue;
    }
    const seat = await Seat.open(room, table.id, null).catch(() => null);
    if (!seat) await new Promise((done) => setTimeout(done, RETRY));
    else if (!seat.signal.aborted) {
      keepTable(table.id);
      show(seat);
      await new Promise((done) => seat.signal.addEventListener("abort", done));
    }
  }
}

/**
 * The table's name, which becomes a list to choose from when there are others.
 * @param {Seat} seat
 */
export function tablePicker(seat) {
  const { room } = seat;
  /** @param {Event} event */
  const onchange = ({ target }) => {
    keepTable(/** @type {HTMLSelectElement} */ (target).value);
    seat.close();
  };
  return following(room, h("div", { class: "table-picker", onchange }), () => {
    const { tables } = room.view;
    if (tables.length < 2) return h("bdi", {}, tables[0]?.name);
    const list = select(
      tables.map((table) => [table.id, table.name]),
      seat.table.id,
    );
    list.ariaLabel = t("party.table");
    return list;
  });
}

/**
 * @param {Room} room
 * @param {() => boolean} ready
 */
function until(room, ready) {
  return new Promise((done) => {
    const stop = room.on("change", () => ready() && done(stop()));
  });
}
