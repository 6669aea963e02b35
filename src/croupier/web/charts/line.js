/** A small chart of one value over time, with only its highest and lowest written beside it. */

import { h } from "../ui/dom.js";
import { level, scalesOf, square, through } from "./marks.js";

/**
 * @param {number[]} values Two or more, oldest first.
 * @param {{ figure: (value: number) => string, label: string, base?: number, reached?: number }} how The dashed line is
 *   at `base`. Past the first `reached` values, the line is faint.
 */
export function lineChart(values, { figure, label, base = values[0], reached = values.length }) {
  const [lowest, highest] = [Math.min(base, ...values), Math.max(base, ...values)];
  const scales = scalesOf([0, values.length - 1], [lowest, highest]);
  const points = values.map((value, nth) => [nth, value]);
  const past = points.slice(0, reached);
  return h(
    "div",
    { class: "chart line-chart", role: "img", "aria-label": label },
    h(
      "div",
      { class: highest > lowest ? "scale" : "scale flat" },
      h("span", {}, figure(highest)),
      highest > lowest && h("span", {}, figure(lowest)),
    ),
    square([
      through("most", [[0, base], ...past, [reached - 1, base]], scales, "polygon"),
      level("start", base, scales),
      ...(reached < values.length ? [through("single", points.slice(reached - 1), scales)] : []),
      through("series-0", past, scales),
    ]),
  );
}
