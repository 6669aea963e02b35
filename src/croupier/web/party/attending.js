/** Keeps a dealer's screen or a television at its table, as tables open, change and close. */

/** @import { Room } from "../net/room.js" */
/** @import { TableView } from "../protocol.js" */

import { t } from "../core/text.js";
import { tableTitle } from "../core/wording.js";
import { Seat } from "../net/seat.js";
import { select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { keepSetting, setting } from "./address.js";
import { layoutsOf } from "./naming.js";

const RETRY = 2000;

/**
 * Call `show` with a seat at the chosen table, and again whenever that seat ends. With no table, it is called with null.
 * The screen follows a table that is replaced. A dealer whose table has closed has no seat until they choose another.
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
 * Keep a seat at every other layout of a seat's wheel, for as long as that seat lasts.
 * @param {Seat} seat
 * @returns {() => Seat[]} The seats at all the layouts, the given one among them.
 */
export function wheelSeats(seat) {
  const { room } = seat;
  /** By table. A seat is null while its house is being fetched. @type {Map<string, Seat | null>} */
  const seats = new Map([[seat.table.id, seat]]);
  /** @param {string} table */
  async function open(table) {
    seats.set(table, null);
    const other = await Seat.open(room, table, null).catch(() => null);
    if (seat.signal.aborted) return other?.close();
    if (!other || other.signal.aborted) return setTimeout(forget, RETRY, table);
    seats.set(table, other);
    seat.signal.addEventListener("abort", () => other.close());
    other.signal.addEventListener("abort", () => forget(table));
    seat.refresh();
  }
  /** A layout that is still open, with new limits perhaps, is then opened again. @param {string} table */
  function forget(table) {
    seats.delete(table);
    seat.refresh();
  }
  const follow = () => {
    for (const { id } of layoutsOf(room.view, seat.table)) if (!seats.has(id)) open(id);
  };
  seat.on("change", follow);
  follow();
  return () => layoutsOf(room.view, seat.table).flatMap(({ id }) => seats.get(id) ?? []);
}

/** Move the screen to another table. @param {Seat} seat @param {string} table */
export function turnTo(seat, table) {
  keepSetting("table", table);
  seat.close();
}

/**
 * The table's name, which becomes a list to choose from when there are others.
 * @param {Seat} seat
 * @param {{ height?: number, wheels?: boolean }} [options] `height` is the room for the name, in ems. With `wheels`,
 * the layouts of one wheel are one choice.
 */
export function tablePicker(seat, { height, wheels = false } = {}) {
  /** @param {Event} event */
  const onchange = ({ target }) => turnTo(seat, /** @type {HTMLSelectElement} */ (target).value);
  /** @param {TableView} table @returns {[string, string]} */
  const choice = (table) => {
    const group = wheels ? layoutsOf(seat.room.view, table) : [table];
    return [(group[0] ?? table).id, group.map(({ name }) => tableTitle(name)).join(" · ")];
  };
  const render = () => {
    const choices = [...new Map(seat.room.view.tables.map(choice))];
    const [chosen, name] = choice(seat.table);
    return h(
      "div",
      { class: "table-picker", "data-choice": choices.length > 1, onchange },
      fitted(name, height),
      choices.length > 1 && set(select(choices, chosen), { "aria-label": t("party.table") }),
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
