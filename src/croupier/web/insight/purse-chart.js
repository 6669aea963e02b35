/** The purse, round by round. */

import { h, svg } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";

/** @param {number[]} purses In cents, oldest first: what there was before the first round, and after each. */
export function purseChart(purses) {
  const [lowest, highest] = [Math.min(...purses), Math.max(...purses)];
  /** @param {number} amount */
  const y = (amount) => (highest === lowest ? 50 : (100 * (highest - amount)) / (highest - lowest)).toFixed(2);
  const line = purses.map((amount, nth) => `${((100 * nth) / (purses.length - 1)).toFixed(2)},${y(amount)}`).join(" ");
  const [first, last] = [purses[0], purses[purses.length - 1]];
  const figures = { first: money(first), last: money(last), lowest: money(lowest), highest: money(highest) };
  return h(
    "div",
    { class: "purse-chart", role: "img", "aria-label": t("history.chart", figures) },
    h(
      "div",
      { class: highest > lowest ? "scale" : "scale flat" },
      h("span", {}, figures.highest),
      highest > lowest && h("span", {}, figures.lowest),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${y(first)} ${line} 100,${y(first)}` }),
      svg("path", { d: `M0 ${y(first)}H100` }),
      svg("polyline", { points: line }),
    ),
  );
}
