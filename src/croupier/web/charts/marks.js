/** What charts are drawn with. Each is a square of 100, which is stretched to its place. */

import { svg } from "../ui/dom.js";

/** @typedef {[least: number, most: number]} Range */
/** From a value to its place in the square. @typedef {{ x: (value: number) => number, y: (value: number) => number }} Scales */

/** A range of no extent lies across the middle. @param {Range} across @param {Range} upward @returns {Scales} */
export function scalesOf(across, upward) {
  /** @param {Range} range @param {number} value */
  const place = ([least, most], value) => (most > least ? (100 * (value - least)) / (most - least) : 50);
  return { x: (value) => place(across, value), y: (value) => 100 - place(upward, value) };
}

/** What holds all the values, with a little room. @param {number[]} values @returns {Range} */
export function rangeOf(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = (most - least) * 0.05 || 1;
  return [least < 0 ? least - room : Math.max(least - room, 0), most + room];
}

/** @param {SVGElement[]} marks */
export function square(marks) {
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, marks);
}

/** @param {string} look @param {number[][]} points @param {Scales} scales @param {"polyline" | "polygon"} [shape] */
export function through(look, points, { x, y }, shape = "polyline") {
  return svg(shape, { class: look, points: points.map(([a, b]) => `${x(a).toFixed(2)},${y(b).toFixed(2)}`).join(" ") });
}

/** A line right across. @param {string} look @param {number} value @param {Scales} scales */
export function level(look, value, { y }) {
  return svg("path", { class: look, d: `M0 ${y(value)}H100` });
}
