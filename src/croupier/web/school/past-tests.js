/** The list of the tests that were sat in this browser. Each leads to its own result. */

/** @import { Houses } from "../protocol.js" */
/** @import { Sitting } from "./progress.js" */

import { t } from "../core/text.js";
import { columns, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tryNumber } from "./certificate.js";
import { score, showPage } from "./pages.js";
import { isRunning, MOST_TESTS, tests } from "./progress.js";
import { sittingAddress } from "./study.js";
import { studyTitle, verdict, when } from "./wording.js";

/** @param {HTMLElement} root @param {Houses["houses"]} houses */
export function showPastTests(root, houses) {
  const rows = tests().map((sitting) => line(sitting, houses));
  const head = columns([t("school.name"), t("school.test.result")], [t("school.accuracy")]);
  showPage(
    root,
    { title: t("school.title.results"), under: t("school.results.kept", { most: MOST_TESTS }) },
    rows.length
      ? h("section", { class: "card register" }, h("table", { class: "ledger" }, head, h("tbody", {}, rows)))
      : h("p", { class: "card" }, t("school.results.none")),
  );
}

/** @param {Sitting} sitting @param {Houses["houses"]} houses */
function line(sitting, houses) {
  const { name, level, seed, began, answers, key } = sitting;
  const house = houses.find((each) => each.name === sitting.house) ?? { name: sitting.house, title: sitting.house };
  const right = answers.filter((answer) => answer.right).length;
  const [running, tries] = [isRunning(sitting), tryNumber(sitting)];
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      h("a", { href: sittingAddress(sitting) }, h("bdi", {}, name || t("school.results.unnamed"))),
      hint(studyTitle({ house, level }, seed)),
      hint(when(began, "short")),
    ),
    h(
      "td",
      {},
      running ? t("school.results.running") : verdict(right),
      tries > 1 && hint(t("school.test.try", { tries })),
    ),
    h("td", { class: "figure" }, !running && score({ right, asked: key.length })),
  );
}
