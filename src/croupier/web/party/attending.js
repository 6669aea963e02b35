/** A dealer's or a television's place at one table, as tables open, change and close. */

/** @import { Room } from "../net/room.js" */

import { t } from "../core/text.js";
import { tableTitle } from "../core/wording.js";
import { Seat } from "../net/seat.js";
import { select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { keepSetting, setting } from "./address.js";

const RETRY = 2000;

/**
 * Call `show` with a seat at the chosen table, and again whenever that seat ends. With no table, it is given none.
 * A table that is replaced is followed. A dealer whose table has closed is given none until they choose another.
 * @param {Room} room
 * @param {(seat: Seat | null) => void} show
 * @param {{ dealing?: boolean }} [options]
 */
export async function attend(room, show, { dealing = false } = {}) {
  const chosen = () => {
    const { tables, notices } = room.view;
    const asked = setting("table");
    if (!asked) return tables.find((each) => dealing && each.pace === "live") ?? tables[0];
    const replaced = notices.some(({ kind, table }) => kind === "table_replaced" && table === asked);
    return room.table(asked) ?? (replaced || !dealing ? tables.at(-1) : undefined);
  };
  while (!room.signal.aborted) {
    const table = chosen();
    if (!table) {
      const { ended } = room.view.settings;
      show(null);
      await until(room, () => Boolean(chosen()) || room.view.settings.ended !== ended);
      continue;
    }
    const seat = await Seat.open(room, table.id, null).catch(() => null);
    if (!seat) await new Promise((done) => setTimeout(done, RETRY));
    else if (!seat.signal.aborted) {
      keepSetting("table", table.id);
      show(seat);
      await new Promise((done) => seat.signal.addEventListener("abort", done));
    }
  }
}

/**
 * The table's name, which becomes a list to choose from when there are others.
 * @param {Seat} seat
 * @param {number} [height] The room for the name, in ems.
 */
export function tablePicker(seat, height) {
  /** @param {Event} event */
  const onchange = ({ target }) => {
    keepSetting("table", /** @type {HTMLSelectElement} */ (target).value);
    seat.close();
  };
  const render = () => {
    const { tables } = seat.room.view;
    const list = select(
      tables.map((table) => [table.id, tableTitle(table.name)]),
      seat.table.id,
    );
    return h(
      "div",
      { class: "table-picker", "data-choice": tables.length > 1, onchange },
      fitted(tableTitle(seat.table.name), height),
      tables.length > 1 && set(list, { "aria-label": t("party.table") }),
    );
  };
  return fitting(rendered(seat, render, () => seat.room.view.tables.map(({ id, name }) => [id, name])));
}

/**
 * Wait for the first change of the room after which `ready` is true.
 * @param {Room} room
 * @param {() => boolean} ready
 */
export function until(room, ready) {
  return new Promise((done) => {
    const stop = room.on("change", () => ready() && done(stop()));
  });
}
