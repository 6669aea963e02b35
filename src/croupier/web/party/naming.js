/** How rooms, guests and tables are named on these screens. */

/** @import { Money } from "../core/money.js" */
/** @import { GuestView, RoomView, TableView } from "../protocol.js" */

import { badge, chipIcon, guestLook } from "../cloth/chip.js";
import { h } from "../core/dom.js";
import { cents } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";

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
  return h("span", { class: "guest-name" }, chip, h("bdi", {}, guest.label));
}

/**
 * @param {RoomView} view
 * @param {string} table
 */
export function seatedAt(view, table) {
  return view.guests.filter((guest) => guest.table === table);
}

/**
 * A table's name, over its house, its pace and how many sit there.
 * @param {RoomView} view
 * @param {TableView} table
 */
export function tableName(view, table) {
  const facts = [
    houseTitle({ name: table.house, title: table.house }),
    t(`pace.${table.pace}`),
    plural("party.guests", seatedAt(view, table.id).length),
  ];
  return h("div", { class: "grow" }, h("bdi", {}, table.name), h("div", { class: "hint" }, facts.join(" · ")));
}

/**
 * The class that colours a gain or a loss.
 * @param {Money} amount
 */
export function tone(amount) {
  return ["loss", "muted", "gain"][Math.sign(cents(amount)) + 1];
}
