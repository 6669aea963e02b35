/** "Check a wheel": spins from a file, pasted, tapped in or of a table, and the verdict on them. */

/** @import { Audited } from "./answers.js" */
/** @import { Following } from "./requests.js" */
/** @import { Lab } from "./experiment.js" */
/** @import { Tapped } from "./storage.js" */

import { t } from "../core/text.js";
import { ownRefusal, Refusal, respond } from "../net/http.js";
import { button, field, waitingButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { wheelPicture } from "../wheel/drawing.js";
import { answerPane } from "./answer-pane.js";
import { auditAnswer } from "./audit-answer.js";
import { card, reportButton, switcher, takeDrops, tellRefusal } from "./parts.js";
import { answerFrom, tableOf } from "./requests.js";
import { Run } from "./run.js";
import { dropZone, SpinsFile, whatWasRead } from "./spins-file.js";
import { keepForTab, keptForTab, keptTaps } from "./storage.js";
import { tappingPad } from "./tapping.js";

const SOURCES = ["file", "paste", "tap"];
const TYPING = 450;

/** The spins that each source last gave. They outlive the screen, so a visit to another tab of the lab loses nothing. */
const given = /** @type {Record<string, SpinsFile | null>} */ ({});

/** @param {Lab} lab */
export function wheelScreen(lab) {
  /** @type {Run<Audited>} */
  const run = new Run(lab.signal);
  /** @type {{ source: string, pasted: string, growing: boolean }} */
  const kept = { source: keptTaps()?.pockets.length ? "tap" : "file", pasted: "", growing: false };
  Object.assign(kept, keptForTab("wheel"));
  let { source } = kept;
  const [tabs, panel] = [h("div", { class: "lab-sources" }), h("div")];
  given.paste ??= textFile(kept.pasted);
  for (const spins of Object.values(given)) if (spins) spins.changed = audit;

  /** Tapped spins are audited after every tap, so they always need the tests for a growing record. */
  function asked() {
    return { kind: "audit", tapped: source === "tap", ongoing: source === "tap" || growing.checked };
  }

  function audit(pause = 0) {
    keepForTab("wheel", { source, pasted: box.value, growing: growing.checked });
    const [spins, question] = [given[source], asked()];
    if (spins) run.ask((following) => spins.ask(question, following), { pause });
    else run.clear();
  }

  /** @param {string} text */
  function textFile(text) {
    return text.trim() ? new SpinsFile(new File([text], "spins.txt", { type: "text/plain" }), lab, audit) : null;
  }

  function takePasted() {
    given.paste = textFile(box.value);
    audit(TYPING);
  }

  /** @param {Tapped} tapped */
  function takeTaps({ wheel, pockets }) {
    given.tap = textFile(pockets.join("\n"));
    if (given.tap) given.tap.ways = { wheel };
    audit(TYPING);
  }

  /** @param {File} file */
  function takeFile(file) {
    given.file = new SpinsFile(file, lab, audit);
    if (source === "file") audit();
    else offer("file");
  }

  /** @type {HTMLInputElement} */
  const growing = h("input", { type: "checkbox", checked: kept.growing, onchange: () => audit() });
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 6,
    dir: "ltr",
    placeholder: "17, 4, 0, 32, 32, 9",
    oninput: takePasted,
  });
  box.value = kept.pasted;

  /** @param {string} chosen */
  function turnTo(chosen) {
    source = chosen;
    if (source === "file") fill(panel, dropZone(takeFile, lab.catalogue.upload_bytes));
    else if (source === "paste") fill(panel, h("div", { class: "form" }, field(t("lab.paste"), box)));
    else fill(panel, tappingPad(lab.houses, takeTaps));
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
    const report = reportButton("croupier-audit.html", lab.signal, (asking, following) =>
      spins.ask({ ...asked(), ...asking }, following),
    );
    const read = whatWasRead(answer.read, source === "file" ? spins.file.name : "");
    const options = source !== "tap" && [
      h("label", { class: "lab-check" }, growing, t("lab.wheel.growing")),
      spins.corrections(),
    ];
    return auditAnswer(answer, [read, options].flat(), [report, download], download ? t("lab.command-files") : "");
  }

  const picture = () => wheelPicture("lab-wheel", lab.houses[0].pockets);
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
  const { room, token } = table;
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
    reportButton("croupier-audit.html", signal, ({ language }, following) =>
      answerFrom(`${path}?${new URLSearchParams({ report: "true", language })}`, token, null, following),
    );
  const saveRecord = async () => {
    const response = await respond(`/api/rooms/${encodeURIComponent(room)}/record`, { token });
    save(await response.blob(), `croupier-${room}.jsonl`);
  };
  const pane = answerPane(run, (answer) => {
    const read = whatWasRead({ ...answer.read, account: [] }, t("lab.wheel.of-table"));
    const record = waitingButton(t("fair.download"), () => saveRecord().catch(tellRefusal));
    return auditAnswer(answer, read, [report(), record], t("lab.command-files"));
  });
  run.ask(audit);
  return h("div", { class: "lab-alone" }, pane);
}
