/** The host's tables: opening, setting, replacing and closing them. */

/** @import { Room } from "../../net/room.js" */
/** @import { Houses, TableView } from "../../protocol.js" */

import { go } from "../../core/route.js";
import { t } from "../../core/text.js";
import { tableTitle } from "../../core/wording.js";
import { request } from "../../net/http.js";
import { button, field, form, hint, openForm, pair, part, row, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { closeSheets, openSheet } from "../../ui/sheet.js";
import { dealingAddress } from "../address.js";
import { layoutsOf, tableName } from "../naming.js";
import { openHouseMaker } from "./house-maker.js";
import { openLimits } from "./limits.js";
import { accepts, houseDraft, lostGame, lostHouse } from "./losses.js";
import { houseField, paceField } from "./opening.js";

/** @param {Room} room */
export function tables(room) {
  /** @param {TableView} table */
  const entry = (table) => {
    /** @param {string} key @param {() => unknown} act */
    const action = (key, act) =>
      button(t(key), act, { "aria-label": `${t(key)}: ${tableTitle(table.name)}`, "data-key": `${key} ${table.id}` });
    return h(
      "li",
      {},
      tableName(room.view, table),
      governs(room, table) && action("host.deal", () => go(dealingAddress(room.id, table.id))),
      action("host.set", () => openTableSettings(room, table.id)),
    );
  };
  const list = rendered(room, () => h("ul", { class: "items" }, room.view.tables.map(entry)));
  return [
    list,
    row(
      button(t("host.open-table"), () => openGame(room)),
      button(t("maker.title"), () => openHouseMaker(room)),
    ),
  ];
}

/**
 * Open a table, in place of another if one is given.
 * @param {Room} room
 * @param {TableView} [old]
 */
async function openGame(room, old) {
  /** @type {Houses} */
  const { houses } = await request("/api/houses");
  const present = old && (await houseDraft(room, old.id));
  const [house, pace] = [houseField(houses, present?.house), paceField(old)];
  const name = textInput(old?.name === present?.house.title ? "" : old?.name, { required: false });
  const action = t(old ? "host.replace-table" : "host.open");
  const submit = async () => {
    const kept = !house.list.value && present;
    if (old && !kept && !(await accepts(action, await lostHouse(room, old)))) return;
    await room.send({
      type: "open_table",
      ...(kept ? { house: kept.house.name, rules: kept.rules } : { house: house.list.value }),
      ...pace.chosen(),
      name: name.value.trim() || null,
      replaces: old?.id,
    });
    closeSheets();
  };
  openSheet(
    { title: t(old ? "host.change-game" : "host.open-table") },
    form(
      { action, submit, control: room.commands.control({ type: "open_table" }) },
      house.element,
      pace.element,
      field(t("host.table-name-optional"), name),
      old && hint(t("host.replace-warning")),
    ),
  );
}

/** Open a further layout on a table's wheel. Its house may be that table's, or any other with the same wheel. @param {Room} room @param {TableView} table */
async function openLayout(room, table) {
  /** @type {Houses} */
  const { houses } = await request("/api/houses");
  const present = await houseDraft(room, table.id);
  const house = houseField(
    houses.filter(({ wheel }) => wheel === present.house.wheel),
    present.house,
  );
  const name = textInput("", { required: false });
  const submit = async () => {
    await room.send({
      type: "open_table",
      ...(house.list.value ? { house: house.list.value } : { house: present.house.name, rules: present.rules }),
      pace: table.pace,
      wheel_of: table.id,
      name: name.value.trim() || null,
    });
    closeSheets();
  };
  openSheet(
    { title: t("wheels.add") },
    form(
      { action: t("host.open"), submit, control: room.commands.control({ type: "open_table" }) },
      hint(t("wheels.means", { table: tableTitle(table.name) })),
      house.element,
      field(t("host.table-name-optional"), name),
    ),
  );
}

/** A wheel is dealt and timed at the first of its layouts. @param {Room} room @param {TableView} table */
function governs(room, table) {
  return layoutsOf(room.view, table)[0]?.id === table.id;
}

/**
 * @param {Room} room
 * @param {string} id
 */
function openTableSettings(room, id) {
  const table = room.table(id);
  if (!table) return;
  const name = textInput(tableTitle(table.name));
  const clocks = (governs(room, table) ? table.countdowns_used : []).map((each) =>
    h("input", { type: "number", name: each, min: 1, required: true, value: table.countdowns[each] }),
  );
  const submit = () => {
    const countdowns = Object.fromEntries(clocks.map((input) => [input.name, input.valueAsNumber]));
    return room.send({
      type: "set_table",
      table: id,
      name: name.value === name.defaultValue ? null : name.value,
      countdowns,
    });
  };
  const sheet = openForm(
    {
      title: tableTitle(table.name),
      action: t("party.save"),
      submit,
      control: room.commands.control({ type: "set_table", table: id }),
    },
    field(t("host.table-name"), name),
    clocks.length > 0 &&
      part(t("host.countdowns"), pair(clocks.map((input) => field(t(`host.countdown.${input.name}`), input)))),
  );
  const closing = /** @type {const} */ ({ type: "close_table", table: id });
  const close = async () => {
    const now = room.table(id) ?? table;
    const losses = [lostGame(room, now), await lostHouse(room, now), t("host.close-warning")];
    if (!(await accepts(t("host.close-table"), ...losses))) return;
    await room.send(closing);
    sheet.close();
  };
  const rules = row(
    button(t("host.limits"), () => openLimits(room, room.table(id) ?? table)),
    button(t("host.change-game"), () => openGame(room, table)),
    !table.board && button(t("wheels.add"), () => openLayout(room, table)),
    button(t("host.close-table"), close, { class: "button danger", ...room.commands.control(closing) }),
  );
  sheet.body.append(part(t("host.rules"), rules));
}
