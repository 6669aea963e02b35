/** How the work of a drill or a shift is done, in a sheet. */

/** @import { Step } from "./answers.js" */
/** @import { Study, Subject } from "./study.js" */

import { remarkText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { openRules } from "../player/rules.js";
import { button, hint, row } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { stacksOf } from "./diagram.js";
import { Exhibit, madeUpTable } from "./exhibit.js";
import { litLines } from "./explanation.js";

/** It ends when the sheet has closed. @param {Study} study @param {Subject} subject */
export function openPrimer(study, subject) {
  const { method, examples, facts } = study.primers[subject];
  const items = facts.map((fact) => h("li", {}, remarkText(fact)));
  const { body, signal, close } = openSheet({ title: t(`school.title.${subject}`) });
  fill(
    body,
    h("p", {}, remarkText(method)),
    examples.length > 0 && pictured(study, examples, subject === "neighbours", signal),
    h("ul", { class: "primer" }, items),
    row(
      button(t("rules.open"), () => openRules(study)),
      button(t("school.ready"), () => close(), { class: "button primary" }),
    ),
  );
  return new Promise((closed) => signal.addEventListener("abort", closed));
}

/** @param {Study} study @param {Step[]} examples @param {boolean} inWheel Or else on the cloth. @param {AbortSignal} signal */
function pictured(study, examples, inWheel, signal) {
  const exhibit = new Exhibit(study, signal);
  if (inWheel) exhibit.showWheel(madeUpTable({ phase: "betting", tally: [] }));
  else fill(exhibit.element, exhibit.diagram.element);
  /** @param {string[]} names */
  const lay = (names) => {
    const counts = names.map((position) => [position, names.filter((name) => name === position).length]);
    exhibit.diagram.show({ stacks: stacksOf(Object.fromEntries(counts)) });
  };
  const lines = h("div", {});
  // A wheel is rendered only once it is in the page.
  queueMicrotask(() => fill(lines, litLines(examples, inWheel ? (names) => exhibit.lightPockets(names) : lay, signal)));
  return [
    h("div", { class: `primer-picture baize ${inWheel ? "" : "of-cloth"}` }, exhibit.element),
    hint(t("school.primer.pick")),
    lines,
  ];
}
