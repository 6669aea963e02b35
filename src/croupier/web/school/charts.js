/** Accuracy and speed, round by round. */

/** @import { Study } from "./study.js" */

import { lineChart } from "../charts/line.js";
import { percent } from "../core/money.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { confirmed } from "../ui/sheet.js";
import { showPage } from "./pages.js";
import { forgetProgress, median, resultsOf } from "./progress.js";
import { seconds } from "./wording.js";

const MOST_CHARTED = 30;
/** A round that was left after fewer answers says too little. */
const FEWEST_ANSWERS = 5;

/** @param {string} kind @param {number} level */
export function chartedResults(kind, level) {
  return resultsOf(kind, level)
    .filter(({ asked }) => asked >= FEWEST_ANSWERS)
    .slice(-MOST_CHARTED);
}

/** A card with both charts of a drill, if it has been done at all. @param {string} kind @param {number} level @param {string} title */
export function charts(kind, level, title) {
  const results = chartedResults(kind, level);
  if (!results.length) return false;
  const par = median(results.map((result) => result.par));
  const shares = results.map(({ right, asked }) => right / asked);
  const times = results.map(({ time }) => time);
  return h(
    "section",
    { class: "card trends", "data-kind": kind },
    h("h2", {}, title),
    trend("accuracy", shares, (share) => percent(share, 0), 1),
    par > 0 && trend("speed", times, seconds, par),
    results.length === 1 && hint(t("school.trend.wanting")),
  );
}

/** @param {"accuracy" | "speed"} what @param {number[]} values @param {(value: number) => string} figure @param {number} aim */
function trend(what, values, figure, aim) {
  const figures = { first: figure(values[0]), last: figure(values[values.length - 1]), aim: figure(aim) };
  const label = plural(`school.trend.${what}`, values.length, figures);
  return h(
    "div",
    { class: "part" },
    h("h3", { class: "caption" }, t(`school.${what}`)),
    hint(label),
    values.length > 1 && lineChart(values, { figure, label, base: aim }),
  );
}

/** @param {HTMLElement} root @param {Study} study */
export function showProgress(root, { drills, level }) {
  const cards = [...drills, "table", "test"].map((kind) => charts(kind, level, t(`school.title.${kind}`)));
  const forget = async () => {
    const question = { title: t("school.forget"), text: t("school.forget-means"), action: t("school.forget-it") };
    if (!(await confirmed(question))) return;
    forgetProgress();
    go(location.hash);
  };
  showPage(
    root,
    { title: t("school.progress"), under: t("school.progress-of", { level }), wide: true },
    cards.some(Boolean) ? h("div", { class: "tiles" }, cards) : h("p", { class: "card" }, t("school.no-progress")),
    h("div", { class: "actions" }, button(t("school.forget"), forget)),
  );
}
