/** A wrong answer put right: what it should have been, and the reckoning, a line at a time, lit on the cloth. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Stage } from "./stage.js" */

import { h, reducedMotion, set } from "../core/dom.js";
import { corrections } from "./marking.js";
import { worded } from "./wording.js";

const A_LINE = 2200;

/** @param {HouseView} house @param {Attempt} attempt */
export function correctionLines(house, attempt) {
  return corrections(house, attempt).map(({ label, answer, language, amiss }) =>
    h(
      "p",
      { class: "correction" },
      label && h("span", {}, label, " "),
      answer && h("b", { lang: language }, answer),
      " ",
      amiss && h("span", { class: "loss" }, amiss),
    ),
  );
}

/** The lines are lit in turn, until the trainee picks one. @param {Stage} stage @param {Attempt} attempt @param {AbortSignal} signal */
export function explanation(stage, attempt, signal) {
  const { steps } = attempt.question;
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {number} lit */
  function light(lit, onward = false) {
    clearTimeout(timer);
    stage.light(steps[lit].lit);
    for (const [nth, line] of lines.entries()) set(line, { "aria-current": nth === lit });
    if (onward && lit + 1 < steps.length) timer = setTimeout(() => light(lit + 1, true), A_LINE);
  }

  const lines = steps.map(({ text }, nth) =>
    h("button", { type: "button", onclick: () => light(nth), onfocus: () => light(nth) }, worded(stage.house, text)),
  );
  stage.reveal();
  light(0, !reducedMotion());
  const list = h(
    "ol",
    { class: "reckoning" },
    lines.map((line) => h("li", {}, line)),
  );
  const stop = () => clearTimeout(timer);
  return h("div", { class: "explanation", onpointerdown: stop }, correctionLines(stage.house, attempt), list);
}
