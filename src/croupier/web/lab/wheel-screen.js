/** "Check a wheel": spins from a file, pasted, tapped in or of a table, and the verdict on them. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Audited } from "./answers.js" */
/** @import { Following } from "./requests.js" */
/** @import { Lab } from "./experiment.js" */

import { locale, t } from "../core/text.js";
import { ownRefusal, Refusal } from "../net/http.js";
import { button, columns, field, hint, row } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { drawBowl, drawRotor } from "../wheel/drawing.js";
import { answerPane } from "./answer-pane.js";
import { countRing } from "./count-ring.js";
import { card, commandLine, ledger, reportButton, switcher, takeDrops, warningList } from "./parts.js";
import { answerFrom, tableOf } from "./requests.js";
import { Run } from "./run.js";
import { dropZone, SpinsFile, whatWasRead } from "./spins-file.js";
import { keptTaps } from "./storage.js";
import { tappingPad } from "./tapping.js";
import { count, figure, sentence } from "./wording.js";

const SOURCES = ["file", "paste", "tap"];
const TYPING = 450;

/** @param {Lab} lab */
export function wheelScreen(lab) {
  /** @type {Run<Audited>} */
  const run = new Run(lab.signal);
  /** What each source last gave. @type {Record<string, SpinsFile | null>} */
  const given = {};
  let source = keptTaps()?.pockets.length ? "tap" : "file";
  const [tabs, panel] = [h("div", { class: "lab-sources" }), h("div")];

  function audit(pause = 0) {
    const spins = given[source];
    if (spins) run.ask((following) => spins.ask({ kind: "audit" }, following), { pause });
    else run.clear();
  }

  /** @param {string} text @param {SpinsFile["ways"]} [ways] */
  function takeText(text, ways = {}) {
    const file = new File([text], "spins.txt", { type: "text/plain" });
    given[source] = text.trim() ? Object.assign(new SpinsFile(file, lab, audit), { ways }) : null;
    audit(TYPING);
  }

  /** @param {File} file */
  function takeFile(file) {
    given.file = new SpinsFile(file, lab, audit);
    if (source === "file") audit();
    else offer("file");
  }

  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 6,
    dir: "ltr",
    placeholder: "17, 4, 0, 32, 32, 9",
    oninput: () => takeText(box.value),
  });

  /** @param {string} chosen */
  function turnTo(chosen) {
    source = chosen;
    if (source === "file") fill(panel, dropZone(takeFile, lab.catalogue.upload_bytes));
    else if (source === "paste") fill(panel, h("div", { class: "form" }, field(t("lab.paste"), box)));
    else
      fill(
        panel,
        tappingPad(lab.houses, ({ wheel, pockets }) => takeText(pockets.join("\n"), { wheel })),
      );
    run.clear();
    audit();
  }

  /** @param {string} chosen */
  function offer(chosen) {
    fill(
      tabs,
      switcher(
        t("lab.source"),
        SOURCES.map((each) => [each, t(`lab.source.${each}`)]),
        chosen,
        turnTo,
      ),
    );
    turnTo(chosen);
  }

  /** @param {Audited} answer */
  function show(answer) {
    const spins = /** @type {SpinsFile} */ (given[source]);
    const download = source !== "file" && button(t("lab.download-spins"), () => save(spins.file, spins.file.name));
    const report = reportButton("croupier-audit.html", lab.signal, (following) =>
      spins.ask({ kind: "audit", report: true }, following),
    );
    const read = source === "tap" ? { ...answer.read, account: [] } : answer.read;
    return verdictCards(
      answer,
      [whatWasRead(read, source === "file" ? spins.file.name : ""), source !== "tap" && spins.corrections()].flat(),
      [report, download],
    );
  }

  const picture = () =>
    h(
      "div",
      { class: "lab-wheel", "aria-hidden": true },
      drawBowl(),
      h("div", { class: "wheel-rotor" }, drawRotor(lab.houses[0].pockets)),
      h("div", { class: "wheel-varnish" }),
    );
  const idle = () =>
    card(t("lab.wheel.idle"), h("p", {}, t("lab.wheel.what")), h("p", {}, t("lab.wheel.how-many")), picture());
  const pane = answerPane(run, show, {
    idle,
    remedy: (refusal) => source !== "tap" && given[source]?.remedies(refusal),
  });
  offer(source);
  const question = h(
    "div",
    { class: "lab-card lab-question" },
    h("h2", { class: "caption" }, t("lab.source")),
    tabs,
    panel,
  );
  return takeDrops(h("div", { class: "lab-columns" }, question, pane), takeFile);
}

/** The spins of a table in a room that this browser has a token for. @param {URLSearchParams} address @param {AbortSignal} signal */
export function tableAudit(address, signal) {
  const table = tableOf(address);
  if (!table) throw ownRefusal("not_your_room");
  const { token } = table;
  const path = `${table.path}/audit`;
  /** @type {Run<Audited>} */
  const run = new Run(signal);
  /** @param {Following} following */
  const audit = (following) =>
    answerFrom(path, token, null, following).catch((error) => {
      throw error instanceof Refusal && ["no_spins", "no_such_table"].includes(error.code)
        ? ownRefusal("table_unspun")
        : error;
    });
  const report = () =>
    reportButton("croupier-audit.html", signal, (following) =>
      answerFrom(`${path}?report=true`, token, null, following),
    );
  const pane = answerPane(run, (answer) =>
    verdictCards(answer, whatWasRead({ ...answer.read, account: [] }, t("lab.wheel.of-table")), [report()]),
  );
  run.ask(audit);
  return h("div", { class: "lab-alone" }, pane);
}

/** @param {Audited} audit @param {Child} read @param {Child} downloads */
function verdictCards(audit, read, downloads) {
  const { finding, verdict, warnings, counts, band, due, tests, command } = audit;
  const outside = counts.filter((each) => each.count < band[0] || each.count > band[1]).map(({ pocket }) => pocket);
  const point = { due: count(due, 1), least: count(band[0]), most: count(band[1]) };
  /** @param {number} value */
  const pValue = (value) =>
    value < 0.0001
      ? `< ${figure("0.0001")}`
      : value.toLocaleString(locale, { minimumFractionDigits: 4, maximumFractionDigits: 4 });
  const rows = tests.map(({ name, found, p_value }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`lab.test.${name.replace(" ", "-")}`), h("small", {}, sentence(found))),
      h("td", { class: "figure" }, pValue(p_value)),
    ),
  );
  return [
    card(t("lab.read.title"), read, warningList(warnings)),
    h(
      "div",
      { class: "lab-card lab-headline", "data-finding": finding },
      h("h2", { class: "lab-lead" }, t(`lab.finding.${finding}`)),
      h(
        "div",
        { class: "lab-sentences" },
        sentence(verdict)
          .split("\n")
          .map((text) => h("p", {}, text)),
      ),
    ),
    card(
      t("lab.wheel.round"),
      h(
        "p",
        {},
        t("lab.point.ring", point),
        " ",
        outside.length ? t("lab.point.outside", { pockets: outside.join(", ") }) : t("lab.point.inside"),
      ),
      countRing(audit),
    ),
    card(
      t("lab.tests"),
      ledger(t("lab.tests"), columns([t("lab.test")], [t("lab.p-value")]), h("tbody", {}, rows)),
      hint(t("lab.p-value-means")),
    ),
    card(t("lab.take-away"), row(downloads), commandLine(command)),
  ];
}
