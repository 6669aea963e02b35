/** The purse, round by round. */

import { h, svg } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";

/** @param {number[]} purses In cents, oldest first: what there was before the first round, and after each. */
export function purseChart(purses) {
  const [first, last] = [purses[0], purses[purses.length - 1]].map(money);
  const [lowest, highest] = [Math.min(...purses), Math.max(...purses)].map(money);
  return lineChart(purses, { figure: money, label: t("history.chart", { first, last, lowest, highest }) });
}

/**
 * @param {number[]} values Two or more, oldest first.
 * @param {{ figure: (value: number) => string, label: string, base?: number }} how The dashed line is at `base`.
 */
export function lineChart(values, { figure, label, base = values[0] }) {
  const [lowest, highest] = [Math.min(base, ...values), Math.max(base, ...values)];
  /** @param {number} amount */
  const y = (amount) => (highest === lowest ? 50 : (100 * (highest - amount)) / (highest - lowest)).toFixed(2);
  const line = values.map((amount, nth) => `${((100 * nth) / (values.length - 1)).toFixed(2)},${y(amount)}`).join(" ");
  return h(
    "div",
    { class: "purse-chart", role: "img", "aria-label": label },
    h(
      "div",
      { class: highest > lowest ? "scale" : "scale flat" },
      h("span", {}, figure(highest)),
      highest > lowest && h("span", {}, figure(lowest)),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${y(base)} ${line} 100,${y(base)}` }),
      svg("path", { d: `M0 ${y(base)}H100` }),
      svg("polyline", { points: line }),
    ),
  );
}
