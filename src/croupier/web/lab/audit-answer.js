/** An audit's answer: the verdict first, then whether it could be played, then the figures behind it. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Audited, Said } from "./answers.js" */

import { t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { columns, hint, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { countRing } from "./count-ring.js";
import { card, commandLine, ledger, warningList } from "./parts.js";
import { count, paragraph, sentence } from "./wording.js";

/** @param {Audited} audit @param {Child} read What was read. @param {Child} downloads @param {string} [note] On the command. */
export function auditAnswer(audit, read, downloads, note) {
  const { finding, verdict, warnings, holdout, runs, command } = audit;
  return [
    card(t("lab.read.title"), read, warningList([...audit.read.passed_over, ...warnings])),
    h(
      "div",
      { class: "lab-card lab-headline", "data-finding": finding },
      h("h2", { class: "lab-lead" }, t(`lab.finding.${finding}`)),
      h("div", { class: "lab-sentences" }, paragraphs(verdict)),
      !holdout && testingLink(audit),
    ),
    holdout && card(t("audit.holdout.title"), paragraphs(holdout.said), testingLink(audit)),
    card(t("lab.wheel.round"), paragraphs([audit.about_counts]), countRing(audit)),
    testsCard(audit),
    runs.length > 0 && runsCard(audit),
    card(t("lab.take-away"), row(downloads), commandLine(command, note)),
  ];
}

/** The way to Test a system, which starts with flat bets on the holdout's bet on the estimated wheel. @param {Audited} audit */
function testingLink({ bias, holdout, read }) {
  if (!bias) return null;
  const terms = { system: "flat", bankroll: "1000", spins: "1000", ...(holdout?.bet && { on: holdout.bet }) };
  const address = new URLSearchParams({ lab: "system", ...terms, estimated: read.wheel, bias });
  return row(h("a", { class: "button primary", href: `#${address}` }, t("lab.bias.use")));
}

/** @param {Said[][]} said */
function paragraphs(said) {
  return said.map((each) => h("p", {}, paragraph(each)));
}

/** @param {Audited} audit */
function testsCard({ tests, about_tests }) {
  const rows = tests.map(({ title, found, p_value }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, sentence(title), h("small", {}, sentence(found))),
      h("td", { class: "figure" }, sentence(p_value)),
    ),
  );
  const table = ledger(t("lab.tests"), columns([t("lab.test")], [t("lab.p-value")]), h("tbody", {}, rows));
  return card(t("lab.tests"), table, hint(paragraph(about_tests)));
}

/** @param {Audited} audit */
function runsCard({ runs, about_runs }) {
  /** @param {number} longest @param {[number, number]} usual */
  const cell = (longest, [low, high]) =>
    h("td", { class: "figure" }, count(longest), h("small", {}, t("audit.runs.range", { low, high })));
  const rows = runs.map(({ bet, longest_gap, usual_gap, longest_run, usual_run }) =>
    h("tr", {}, h("th", { scope: "row" }, betName(bet)), cell(longest_gap, usual_gap), cell(longest_run, usual_run)),
  );
  const head = columns([t("audit.runs.bet")], [t("audit.runs.gap"), t("audit.runs.run")]);
  const title = t("audit.runs.title");
  return card(title, paragraphs([about_runs]), ledger(title, head, h("tbody", {}, rows)));
}
