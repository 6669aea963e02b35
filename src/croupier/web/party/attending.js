/** A dealer's or a television's place at one table, as tables open, change and close. */

/** @import { Room } from "../net/room.js" */

import { t } from "../core/text.js";
import { tableTitle } from "../core/wording.js";
import { Seat } from "../net/seat.js";
import { select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { keepTable, setting } from "./address.js";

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
  /** @param {Event} event */
  const onchange = ({ target }) => {
    keepTable(/** @type {HTMLSelectElement} */ (target).value);
    seat.close();
  };
  return rendered(seat, () => {
    const { tables } = seat.room.view;
    const list = select(
      tables.map((table) => [table.id, tableTitle(table.name)]),
      seat.table.id,
    );
    const shown =
      tables.length < 2 ? h("bdi", {}, tableTitle(seat.table.name)) : set(list, { "aria-label": t("party.table") });
    return h("div", { class: "table-picker", onchange }, shown);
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
