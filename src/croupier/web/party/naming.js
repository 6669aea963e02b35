/** How rooms, guests and tables are named on these screens. */

/** @import { GuestView, RoomView, TableView } from "../protocol.js" */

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

/** Whatever its case and accents. @param {GuestView} guest @param {string} sought */
export function isFound({ label }, sought) {
  /** @param {string} text */
  const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare(label).includes(bare(sought.trim()));
}

/** "Ann, Bob and 12 more". @param {{ label: string }[]} guests @param {number} most How many are named. */
export function someNames(guests, most) {
  const names = guests.slice(0, most).map(({ label }) => label);
  const rest = guests.length - names.length;
  return new Intl.ListFormat(locale).format(rest ? [...names, plural("party.more", rest)] : names);
}

/** The page offers a board as a fourth pace. @param {TableView} table */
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
  const seated = view.guests.filter((guest) => guest.table === table.id);
  const facts = [t(`pace.${paceOf(table)}`)];
  if (!table.board) facts.push(plural("party.guests", seated.length));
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
  return view.guests.flatMap(({ rack, label }) => {
    if (rack?.table !== table) return [];
    const chip = chipIcon(colourLook(rack.colour));
    return h("li", { class: "guest-name" }, chip, h("b", {}, money(rack.value)), fitted(label, 1.7));
  });
}
