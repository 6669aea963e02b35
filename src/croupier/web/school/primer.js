/** How the work of a drill or a shift is done, in a sheet. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Course, Step } from "./course.js" */

import { t } from "../core/text.js";
import { openRules } from "../player/rules.js";
import { button, hint, row } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { stacksOf } from "./diagram.js";
import { litLines } from "./explanation.js";
import { madeUpTable, Stage } from "./stage.js";
import { worded } from "./wording.js";

/** The rule card reads nothing of a seat but its house. @param {Course} course */
function openHouseRules({ house }) {
  openRules(/** @type {Seat} */ ({ house }));
}

/** It ends when the sheet has closed. @param {Course} course @param {string} subject */
export function openPrimer(course, subject) {
  const { method, examples, facts } = course.primers[subject];
  const items = facts.map((fact) => h("li", {}, worded(course.house, fact)));
  const { body, signal, close } = openSheet({ title: t(`school.title.${subject}`) });
  fill(
    body,
    h("p", {}, worded(course.house, method)),
    examples.length > 0 && pictured(course, examples, subject === "neighbours", signal),
    h("ul", { class: "primer" }, items),
    row(
      button(t("rules.open"), () => openHouseRules(course)),
      button(t("school.ready"), () => close(), { class: "button primary" }),
    ),
  );
  return new Promise((closed) => signal.addEventListener("abort", closed));
}

/** @param {Course} course @param {Step[]} examples @param {boolean} inWheel Or else on the cloth. @param {AbortSignal} signal */
function pictured(course, examples, inWheel, signal) {
  const stage = new Stage(course, signal);
  if (inWheel) stage.showWheel(madeUpTable({ phase: "betting", tally: [] }));
  else fill(stage.element, stage.diagram.element);
  /** @param {string[]} names */
  const lay = (names) => {
    const counts = names.map((position) => [position, names.filter((name) => name === position).length]);
    stage.diagram.show({ stacks: stacksOf(Object.fromEntries(counts)) });
  };
  const lines = h("div", {});
  // A wheel is drawn only once it is in the page.
  queueMicrotask(() =>
    fill(lines, litLines(course.house, examples, inWheel ? (names) => stage.lightPockets(names) : lay, signal)),
  );
  return [
    h("div", { class: `primer-picture baize ${inWheel ? "" : "of-cloth"}` }, stage.element),
    hint(t("school.primer.pick")),
    lines,
  ];
}
