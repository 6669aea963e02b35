/** How rooms, guests, prizes and tables are named on these screens. */

/** @import { GameView, GuestView, PrizeView, RoomView, TableView } from "../protocol.js" */

import { badge, chipIcon, colourLook, guestLook } from "../cloth/chip.js";
import { money } from "../core/money.js";
import { locale, plural, t } from "../core/text.js";
import { houseTitle, tableTitle } from "../core/wording.js";
import { h } from "../ui/dom.js";
import { fitted } from "../ui/fit.js";

/** @param {RoomView} view */
export function roomName(view) {
  return view.settings.name || t("party.title");
}

/**
 * A guest's name, after the chip that stands for them on the cloth.
 * @param {GuestView} guest
 * @param {{ fit?: boolean }} [options] Whether it shrinks to stay on one line, as `fitted` text does.
 */
export function guestName(guest, { fit = false } = {}) {
  const chip = chipIcon(guestLook(guest, guest.table ?? ""), badge(guest));
  return h("span", { class: "guest-name other" }, chip, fit ? fitted(guest.label) : h("bdi", {}, guest.label));
}

/** Whether a search finds a guest, by name or team, whatever the case and accents. @param {{ label: string, team?: string | null }} guest @param {string} sought */
export function isFound({ label, team }, sought) {
  /** @param {string} text */
  const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return !sought || bare(`${label}\n${team ?? ""}`).includes(bare(sought.trim()));
}

/** "Ann, Bob and 12 more". @param {{ label: string }[]} guests @param {number} most How many are named. */
export function someNames(guests, most) {
  const names = guests.slice(0, most).map(({ label }) => label);
  const rest = guests.length - names.length;
  return new Intl.ListFormat(locale).format(rest ? [...names, plural("party.more", rest)] : names);
}

/** A prize with no name is known by its place. @param {PrizeView} prize */
export function prizeName({ name, place }) {
  return name || t("game.prize-number", { place });
}

/** @param {Pick<GameView, "prize" | "chips_per_ticket">} game */
export function prizeRule({ prize, chips_per_ticket }) {
  return t(`game.rule.${prize}`, { chips: money(chips_per_ticket) });
}

/** The tables that share a table's wheel, itself included. The first governs the wheel. @param {RoomView} view @param {TableView} table */
export function layoutsOf(view, { wheel }) {
  return view.tables.filter((table) => table.wheel === wheel);
}

/** A table's pace as the page lists it, where a board for real chips counts as a fourth. @param {TableView} table */
export function paceOf({ pace, board }) {
  return board ? "board" : pace;
}

/**
 * A table's name, over its house, its pace and how many sit there.
 * @param {RoomView} view
 * @param {TableView} table
 */
export function tableName(view, table) {
  const house = houseTitle({ name: table.house, title: table.house });
  const counted = view.crowd?.seated;
  const seated = counted ? (counted[table.id] ?? 0) : view.guests.filter((guest) => guest.table === table.id).length;
  const [first] = layoutsOf(view, table);
  const facts = [
    first.id === table.id ? t(`pace.${paceOf(table)}`) : t("wheels.of", { table: tableTitle(first.name) }),
  ];
  if (!table.board) facts.push(plural("party.guests", seated));
  if (table.spins_left !== undefined) facts.push(plural("game.spins-left", table.spins_left));
  const name = tableTitle(table.name);
  if (house !== name) facts.unshift(house);
  return h("div", { class: "grow" }, h("bdi", {}, name), h("div", { class: "hint" }, facts.join(" · ")));
}

/**
 * A table's markers: what one chip of each colour is worth, and whose it is.
 * @param {RoomView} view
 * @param {string} table
 */
export function markers(view, table) {
  return (view.crowd?.neighbours ?? view.guests).flatMap(({ rack, label }) => {
    if (rack?.table !== table) return [];
    const chip = chipIcon(colourLook(rack.colour));
    return h("li", { class: "guest-name" }, chip, h("b", {}, money(rack.value)), fitted(label, 1.7));
  });
}
