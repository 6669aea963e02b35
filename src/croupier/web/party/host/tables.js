/** The host's tables: opening, setting, replacing and closing them. */

/** @import { Room } from "../../core/room.js" */
/** @import { Houses, TableView } from "../../protocol.js" */

import { h } from "../../core/dom.js";
import { request } from "../../core/http.js";
import { addressOf, go } from "../../core/route.js";
import { closeSheets, confirmed, openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { button, field, form, hint, part, row, textInput } from "../controls.js";
import { following } from "../following.js";
import { tableName } from "../naming.js";
import { openLimits } from "./limits.js";
import { gameFields } from "./opening.js";

/** The countdowns that a table of each pace ever runs. */
const COUNTDOWNS = {
  "on-demand": ["ready", "result", "choice"],
  timed: ["betting", "spinning", "result", "choice"],
  live: ["result", "choice"],
};

/** @param {Room} room */
export function tables(room) {
  const list = following(room, h("ul", { class: "items" }), () =>
    room.view.tables.map((table) => {
      /** @param {string} key @param {() => unknown} act */
      const action = (key, act) =>
        button(t(key), act, { "aria-label": `${t(key)}: ${table.name}`, "data-key": `${key} ${table.id}` });
      return h(
        "li",
        {},
        tableName(room.view, table),
        action("host.deal", () => go(`${addressOf(room.id, "host")}&deal=1&table=${table.id}`)),
        action("host.set", () => openTableSettings(room, table.id)),
      );
    }),
  );
  return [list, row(button(t("host.open-table"), () => openGame(room)))];
}

/**
 * Open a table, in place of another if one is given.
 * @param {Room} room
 * @param {TableView} [old]
 */
async function openGame(room, old) {
  /** @type {Houses} */
  const { houses } = await request("/api/houses");
  const game = gameFields(houses, old);
  const namedAfterHouse = houses.some((house) => house.name === old?.house && house.title === old.name);
  const name = textInput(namedAfterHouse ? "" : old?.name, { required: false });
  const open = async () => {
    await room.send("open_table", { ...game.chosen(), name: name.value.trim() || null, replaces: old?.id });
    closeSheets();
  };
  openSheet(
    { title: t(old ? "host.change-game" : "host.open-table") },
    form(
      t(old ? "host.replace-table" : "host.open"),
      open,
      game.fields,
      field(t("host.table-name-optional"), name),
      old && hint(t("host.replace-warning")),
    ),
  );
}

/**
 * @param {Room} room
 * @param {string} id
 */
function openTableSettings(room, id) {
  const table = room.table(id);
  if (!table) return;
  const name = textInput(table.name);
  const clocks = COUNTDOWNS[table.pace].map((each) =>
    h("input", { type: "number", name: each, min: 1, required: true, value: table.countdowns[each] }),
  );
  const save = async () => {
    const countdowns = Object.fromEntries(clocks.map((input) => [input.name, input.valueAsNumber]));
    await room.send("set_table", { table: id, name: name.value, countdowns });
    sheet.close();
  };
  const close = async () => {
    const question = { title: t("host.close-table"), text: t("host.close-warning"), action: t("host.close-table") };
    if (!(await confirmed(question))) return;
    await room.send("close_table", { table: id });
    sheet.close();
  };
  const fields = clocks.map((input) => field(t(`host.countdown.${input.name}`), input));
  const sheet = openSheet(
    { title: table.name },
    form(
      t("party.save"),
      save,
      field(t("host.table-name"), name),
      part(t("host.countdowns"), h("div", { class: "pair" }, fields)),
    ),
    part(
      t("host.rules"),
      row(
        button(t("host.limits"), () => openLimits(room, room.table(id) ?? table)),
        button(t("host.change-game"), () => openGame(room, table)),
        button(t("host.close-table"), close, { class: "button danger" }),
      ),
    ),
  );
}
