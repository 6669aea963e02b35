/** How rooms, guests and tables are named on these screens. */

/** @import { GuestView, RoomView, TableView } from "../protocol.js" */

import { badge, chipIcon, colourLook, guestLook } from "../cloth/chip.js";
import { money } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { houseTitle, tableTitle } from "../core/wording.js";
import { h } from "../ui/dom.js";

/** @param {RoomView} view */
export function roomName(view) {
  return view.settings.name || t("party.title");
}

/**
 * A guest's name, after the chip that stands for them on the cloth.
 * @param {GuestView} guest
 */
export function guestName(guest) {
  const chip = chipIcon(guestLook(guest, guest.table ?? ""), badge(guest));
  return h("span", { class: "guest-name other" }, chip, h("bdi", {}, guest.label));
}

/** Whatever its case and accents. @param {GuestView} guest @param {string} sought */
export function isFound({ label }, sought) {
  /** @param {string} text */
  const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare(label).includes(bare(sought.trim()));
}

/**
 * Like `guestName`, for a line that may be too short. Namesakes differ at the end, so the last word is cut last.
 * @param {GuestView} guest
 */
export function briefName(guest) {
  const [, first, rest] = /^(.+?)(\s\S+)?$/u.exec(guest.label) ?? [];
  const name = guestName(guest);
  name.lastElementChild?.replaceWith(h("bdi", { class: "brief" }, h("span", {}, first), rest && h("span", {}, rest)));
  return name;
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
    return h("li", { class: "guest-name" }, chip, h("b", {}, money(rack.value)), h("bdi", {}, label));
  });
}
