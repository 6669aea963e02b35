/** One guest's chips and seat. The guest uses this, and so do the dealer and the host for a guest who asks. */

/** @import { Room } from "../../net/room.js" */
/** @import { GuestView, RackView, TableView } from "../../protocol.js" */

import { chipIcon, colourLook } from "../../cloth/chip.js";
import { limitOf } from "../../cloth/hand.js";
import { toneOf } from "../../cloth/slip.js";
import { cents, money, signed, sum } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { tableTitle } from "../../core/wording.js";
import { button, commandButton, hint, part, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { figures } from "../../ui/figures.js";
import { confirmed } from "../../ui/sheet.js";
import { markers, tableName } from "../naming.js";
import { openChipsSheet } from "./colour-chips.js";

/**
 * @param {Room} room
 * @param {string} id The guest's.
 */
export function cashDesk(room, id) {
  const guest = room.guest(id);
  if (!guest) return [];
  const table = room.table(guest.table);
  const values = table ? markers(room.view, table.id) : [];
  return [
    figures(
      [t("party.column.purse"), money(guest.purse)],
      [t("party.column.worth"), money(guest.worth)],
      [t("party.column.net"), signed(guest.net), toneOf(guest.net)],
    ),
    guest.id === room.view.you.guest && guest.unplaced && hint(t(`party.no-place.${guest.unplaced}`)),
    guest.team && hint(t("teams.member", { team: guest.team })),
    Boolean(cents(guest.owes ?? 0)) && hint(t("aside.owes", { amount: money(guest.owes ?? 0) })),
    table && (guest.rack || table.free_colours.length > 0) && colourChips(room, guest, table),
    values.length > 0 && part(t("chips.markers"), h("ul", { class: "markers" }, values)),
    Boolean(guest.carried?.length) && carriedChips(room, guest),
    part(t("party.tables"), tableList(room, guest)),
  ];
}

/**
 * @param {Room} room
 * @param {GuestView} guest
 * @param {TableView} table
 */
function colourChips(room, { id, rack }, table) {
  const buy = button(t(rack ? "chips.buy-more" : "chips.buy"), () => openChipsSheet(room, id), { "data-key": "buy" });
  if (!rack) return part(t("chips.title"), row(buy));
  const held = plural("chips.held", rack.count, { colour: t(`colour.${rack.colour}`), value: money(rack.value) });
  return part(
    t("chips.title"),
    chipLine(rack.colour, held),
    row(
      buy,
      commandButton(room, t("chips.cash-in"), { type: "cash_in", table: table.id, guest: id }),
      button(
        t("chips.carry"),
        () => carryOff(room, id, table.id),
        room.commands.control({ type: "leave", table: table.id, guest: id }),
      ),
    ),
  );
}

/** The chips lose value, so the guest is first told how much. @param {Room} room @param {string} guest @param {string} table */
async function carryOff(room, guest, table) {
  const { minimum } = limitOf(await room.house(/** @type {TableView} */ (room.table(table))), "straight");
  const text = t("chips.carry-warning", { value: money(room.guest(guest)?.rack?.value ?? 0), minimum: money(minimum) });
  if (await confirmed({ title: t("chips.carry"), text, action: t("chips.carry") }))
    await room.send({ type: "leave", table, guest, carry: true });
}

/** @param {RackView["colour"]} colour @param {string} text */
function chipLine(colour, text) {
  return h("p", { class: "guest-name" }, chipIcon(colourLook(colour)), text);
}

/**
 * @param {Room} room
 * @param {GuestView} guest
 */
function carriedChips(room, { id, carried = [] }) {
  const least = sum(carried.map((lot) => lot.pays));
  const proven = sum(carried.map((lot) => lot.with_proof ?? lot.pays));
  const isHost = room.view.you.role === "host";
  /** @param {string} key @param {number} amount @param {boolean} proof */
  const redeem = (key, amount, proof) =>
    commandButton(room, t(key, { amount: money(amount) }), { type: "redeem", guest: id, proof });
  return part(
    t("chips.carried"),
    carried.map(({ colour, count }) => chipLine(colour, plural("chips.lot", count, { colour: t(`colour.${colour}`) }))),
    proven > least && !isHost && hint(t("chips.proof-hint", { amount: money(proven) })),
    row(redeem("chips.redeem", least, false), proven > least && isHost && redeem("chips.proof", proven, true)),
  );
}

/**
 * @param {Room} room
 * @param {GuestView} guest
 */
function tableList(room, guest) {
  if (!room.view.tables.length) return hint(t("party.no-tables"));
  const items = room.view.tables.map((table) => {
    if (table.board) return h("li", {}, tableName(room.view, table));
    const command = table.id === guest.table ? "leave" : "sit";
    const attributes = {
      class: command === "sit" ? "button primary" : "button",
      "aria-label": `${t(`party.${command}`)}: ${tableTitle(table.name)}`,
      "data-key": table.id,
    };
    const order = /** @type {const} */ ({ type: command, table: table.id, guest: guest.id });
    const act = async () => {
      if (await mayLeave(room, guest.id)) await room.send(order);
    };
    const staked = sum(guest.stakes.filter((stake) => stake.table === table.id).map((stake) => stake.amount));
    const name = tableName(room.view, table);
    if (staked && command === "sit") name.append(hint(t("party.staked-there", { amount: money(staked) })));
    return h("li", {}, name, button(t(`party.${command}`), act, { ...attributes, ...room.commands.control(order) }));
  });
  return h("ul", { class: "items" }, items);
}

/**
 * Leaving a table costs half of any stake in prison, so ask first.
 * @param {Room} room
 * @param {string} id
 */
function mayLeave(room, id) {
  const { prison = [], choices = [], table } = room.guest(id) ?? {};
  const held = [...prison, ...choices].filter((each) => each.table === table);
  const amount = sum(held.map((each) => ("stake" in each ? each.stake : each.amount)));
  const text = t("party.leave-warning", { amount: money(amount) });
  return !amount || confirmed({ title: t("party.leave"), text, action: t("party.leave") });
}
