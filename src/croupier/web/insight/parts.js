/** What several of these sheets are made of. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Attributes } from "../ui/dom.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Overlay, Subject } from "./overlay.js" */

import { numberBadge } from "../cloth/numbers.js";
import { t } from "../core/text.js";
import { h, set } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

/**
 * A sheet about one table, which closes when the guest leaves it.
 * @param {Seat} seat @param {{ title: string, wide?: boolean }} options
 */
export function openTool(seat, options) {
  const sheet = openSheet({ ...options, class: "insight" });
  seat.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });
  return sheet;
}

/**
 * The numbers as they lie on the layout, each with a figure.
 * @param {HouseView} house
 * @param {string} label
 * @param {(pocket: string) => { text: string, attributes: Attributes }} figure
 */
export function numberGrid(house, label, figure) {
  const numbers = house.positions.filter(({ kind }) => kind === "straight").map(({ name }) => name);
  const zeros = numbers.filter((pocket) => !Number(pocket));
  const cells = numbers.map((pocket) => {
    const { text, attributes } = figure(pocket);
    const nth = Number(pocket) - 1;
    // The three columns are six tracks, so that two zeros can share them.
    const [along, width] = nth < 0 ? [1, 6 / zeros.length] : [2 + Math.floor(nth / 3), 2];
    const across = 1 + width * (nth < 0 ? zeros.indexOf(pocket) : nth % 3);
    const style = { "--along": along, "--across": across, "--width": width };
    const cell = h("li", { "data-pocket": pocket, style }, numberBadge(house, pocket), h("span", {}, text));
    return set(cell, attributes);
  });
  return h("ol", { class: "number-grid", "aria-label": label }, cells);
}

/** @param {Overlay} overlay @param {Subject} subject */
export function overlaySwitch(overlay, subject) {
  const onclick = () => {
    overlay.flip(subject);
    set(button, { "aria-checked": overlay.showing === subject });
  };
  const attributes = { class: "switch", type: "button", role: "switch", "aria-checked": overlay.showing === subject };
  const button = h("button", { ...attributes, onclick }, t(`overlay.${subject}`));
  return button;
}
