/** A chart with axes, and a cursor that a pointer or the arrow keys move, with what it is on said in words. */

/** @import { Range, Scales } from "./marks.js" */

import { locale } from "../core/text.js";
import { h, set, write } from "../ui/dom.js";
import { scalesOf, square } from "./marks.js";

/**
 * @typedef {object} Plot
 * @property {string} label
 * @property {Range} across
 * @property {Range} upward
 * @property {string} acrossTitle
 * @property {(value: number) => string} [upwardText]
 * @property {(scales: Scales) => SVGElement[]} marks
 * @property {{ at: number, text: () => string }[]} stops Where the cursor can rest, from the left.
 * @property {number} [first] The stop that it starts on, if not the last.
 * @property {[look: string, name: string][]} [key]
 */

/** @type {Record<string, number>} */
const MOVES = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1e9,
  End: 1e9,
};

/** @param {Plot} plot */
export function chart({ label, across, upward, acrossTitle, upwardText, marks, stops, first, key = [] }) {
  const { x, y } = scalesOf(across, upward);
  const [levels, columns] = [ticks(upward, 5), ticks(across, 5).filter(Number.isInteger)];
  const cursor = h("div", { class: "chart-cursor" });
  const reading = h("p", { class: "chart-reading", "aria-hidden": true });
  const levelText = upwardText ?? tickText;
  const area = h(
    "div",
    { class: "chart-area" },
    levels.map((at) => h("span", { class: "chart-level", style: { top: `${y(at)}%` } }, h("i", {}, levelText(at)))),
    columns.map((at) => h("span", { class: "chart-column", style: { left: `${x(at)}%` } }, tickText(at))),
    square(marks({ x, y })),
    cursor,
  );
  const widest = Math.max(...levels.map((at) => levelText(at).length));
  const frame = h("div", { class: "chart-frame", style: { "--level": `${widest}ch` } }, area);
  const moveTo = pointable(frame, label, stops.length, first ?? stops.length - 1, (nth) => {
    set(cursor, { style: { left: `${x(stops[nth].at)}%` } });
    write(reading, stops[nth].text());
    return stops[nth].text();
  });
  /** @param {PointerEvent} event */
  const point = ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    const away = stops.map(({ at }) => Math.abs(x(at) - (100 * (clientX - left)) / width));
    moveTo(away.indexOf(Math.min(...away)));
  };
  set(frame, { onpointerdown: point, onpointermove: point });
  return h("div", { class: "chart" }, legend(key), frame, h("p", { class: "chart-across" }, acrossTitle), reading);
}

/** @param {[look: string, name: string][]} key */
export function legend(key) {
  const entries = key.map(([look, name]) => h("li", {}, h("i", { class: look }), h("bdi", {}, name)));
  return key.length > 0 && h("ul", { class: "chart-key" }, entries);
}

/**
 * Make a picture a slider over its points, for the keyboard and for screen readers. Gives the way to move it.
 * @param {HTMLElement} picture @param {string} label @param {number} points @param {number} first
 * @param {(nth: number) => string} show It marks a point, and says what is there.
 */
export function pointable(picture, label, points, first, show) {
  let now = first;
  /** @param {number} nth */
  const moveTo = (nth) => {
    now = Math.max(Math.min(nth, points - 1), 0);
    set(picture, { "aria-valuenow": now, "aria-valuetext": show(now) });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveTo(now + MOVES[event.key]);
  };
  const range = { "aria-valuemin": 0, "aria-valuemax": points - 1 };
  set(picture, { role: "slider", tabindex: 0, "aria-label": label, ...range, onkeydown });
  moveTo(first);
  return moveTo;
}

/** @param {number} value */
function tickText(value) {
  return value.toLocaleString(locale, { maximumFractionDigits: 2 }).replace("-", "−");
}

/** Round values, at most about so many. @param {Range} range @param {number} wanted */
function ticks([least, most], wanted) {
  const rough = (most - least || 1) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step + 1e-9) - first + 1 }, (_, nth) => (first + nth) * step + 0);
}
