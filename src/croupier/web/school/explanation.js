/** A wrong answer put right: what it should have been, and the reckoning, a line at a time, lit on the cloth. */

/** @import { Step } from "./answers.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Exhibit } from "./exhibit.js" */

import { remarkText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { h, reducedMotion, set } from "../ui/dom.js";
import { corrections } from "./marking.js";

const A_LINE = 2200;

/** @param {Attempt} attempt */
export function correctionLines(attempt) {
  return corrections(attempt).map(({ label, answer, language, amiss }) =>
    h(
      "p",
      { class: "correction" },
      label && h("span", { class: "muted" }, t("school.labelled", { label }), " "),
      answer && h("b", { lang: language }, answer),
      " ",
      amiss && h("span", { class: "loss" }, amiss),
    ),
  );
}

/** @param {Exhibit} exhibit @param {Attempt} attempt @param {AbortSignal} signal */
export function explanation(exhibit, attempt, signal) {
  exhibit.reveal();
  const lines = litLines(attempt.question.steps, (names) => exhibit.light(names), signal);
  return h("div", { class: "explanation" }, correctionLines(attempt), lines);
}

/**
 * Each line lights what it speaks of. They take turns, until the reader picks one.
 * @param {Step[]} steps @param {(names: string[]) => void} light @param {AbortSignal} signal
 */
export function litLines(steps, light, signal) {
  let timer = 0;
  const stop = () => clearTimeout(timer);
  signal.addEventListener("abort", stop);

  /** @param {number} lit */
  function turnTo(lit, onward = false) {
    stop();
    light(steps[lit].lit);
    for (const [nth, line] of lines.entries()) set(line, { "aria-current": nth === lit });
    if (onward && lit + 1 < steps.length) timer = setTimeout(() => turnTo(lit + 1, true), A_LINE);
  }

  const lines = steps.map(({ text }, nth) =>
    h("button", { type: "button", onclick: () => turnTo(nth), onfocus: () => turnTo(nth) }, remarkText(text)),
  );
  turnTo(0, !reducedMotion());
  const items = lines.map((line) => h("li", {}, line));
  return h("ol", { class: "reckoning", onpointerdown: stop }, items);
}
