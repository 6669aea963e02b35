/** The editor's dialogs for what chips cannot show: bets that move, a wait, the title and the file. */

/** @import { Drawing } from "./drawn-system.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Experiment } from "./experiment.js" */

import { t } from "../core/text.js";
import { button, field, hint, openForm, pair, row, select, textInput, waitingButton } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { confirmed, openSheet } from "../ui/sheet.js";
import { checkWhole, keysOf, setUnits } from "./drawn-system.js";
import { shareLink } from "./links.js";
import { tellRefusal } from "./parts.js";
import { ask } from "./requests.js";
import { forgetDrawing } from "./storage.js";
import { OUTSIDE_BETS } from "./terms.js";
import { betTitle, count } from "./wording.js";

/** @param {Editor} editor */
export function openMovingBets(editor) {
  /** @param {string} name */
  const line = (name) => {
    const units = editor.step.bets.find((bet) => bet.name === name)?.units ?? 0;
    /** @param {number} more */
    const adding = (more) => () => editor.change(() => setUnits(editor.step, name, units + more));
    const bet = betTitle(name);
    return h(
      "li",
      {},
      h("span", {}, bet),
      roundButton("minus", t("lab.fewer", { bet }), adding(-1), { disabled: !units, "data-repeats": true }),
      h("output", {}, count(units)),
      roundButton("plus", t("lab.more", { bet }), adding(1), { "data-repeats": true }),
    );
  };
  const names = Object.keys(editor.experiment.catalogue.moving);
  const list = rendered(editor, () => h("ul", { class: "lab-moving" }, names.map(line)));
  const done = button(t("lab.done"), () => sheet.close(), { class: "button primary" });
  const sheet = openSheet({ title: t("lab.moving") }, hint(t("lab.moving-means")), list, row(done));
}

/** @param {Editor} editor */
export function openWait(editor) {
  const { wait } = editor.step;
  const length = textInput(String(wait?.length ?? 3), { type: "number", min: 1, max: 1000, inputmode: "numeric" });
  const sense = select(
    [
      ["", t("lab.wait.were")],
      ["not", t("lab.wait.were-not")],
    ],
    wait?.negated ? "not" : "",
  );
  const names = new Set([...OUTSIDE_BETS, ...Object.keys(editor.experiment.catalogue.moving), wait?.bet ?? "red"]);
  const bet = select(
    [...names].map((name) => [name, betTitle(name)]),
    wait?.bet ?? "black",
  );
  /** @param {typeof wait} wanted */
  const setWait = (wanted) =>
    editor.change(() => {
      editor.step.wait = wanted;
    });
  const remove = () => {
    setWait(null);
    sheet.close();
  };
  const submit = () => setWait({ length: Number(length.value), negated: Boolean(sense.value), bet: bet.value });
  const sheet = openForm(
    { title: t("lab.wait"), action: t("lab.wait.set"), submit },
    hint(t("lab.wait.means")),
    pair(field(t("lab.wait.length"), length), field(t("lab.wait.sense"), sense)),
    field(t("lab.wait.bet"), bet),
    wait && button(t("lab.wait.remove"), remove),
  );
}

/** @param {Editor} editor @param {HTMLElement} breakingEven The field for where that leads. */
export function openOptions(editor, breakingEven) {
  const { experiment, drawing } = editor;
  const title = textInput(drawing.title, { maxlength: 80, required: false });
  const restart = select(
    ["", "new-high", "recovered"].map((word) => [word, t(`lab.restart.${word || "never"}`)]),
    drawing.restart ?? "",
  );
  const keep = () => {
    Object.assign(drawing, { title: title.value.trim(), restart: restart.value || null });
    editor.keep();
  };
  const share = async () => {
    checkWhole(drawing);
    editor.keep();
    await shareLink(experiment.address);
  };
  const forget = async () => {
    const question = { title: t("lab.delete"), text: t("lab.delete-means", { title: drawing.title }) };
    if (!(await confirmed({ ...question, action: t("lab.delete") }))) return;
    forgetDrawing(drawing);
    const others = experiment.systems.filter((each) => Object(each).id !== drawing.id);
    experiment.systems = others.length ? others : ["martingale"];
    experiment.changed();
    sheet.close();
    editor.close();
  };
  const sheet = openSheet(
    { title: t("lab.options") },
    h(
      "div",
      { class: "form" },
      field(t("lab.name"), set(title, { oninput: keep })),
      field(t("lab.restart"), set(restart, { onchange: keep })),
      breakingEven,
      hint(t("lab.kept")),
      row(
        waitingButton(t("lab.download"), () => downloadSteps(experiment, drawing).catch(tellRefusal)),
        waitingButton(t("lab.share"), () => share().catch(tellRefusal)),
        button(t("lab.delete"), forget, { class: "button danger" }),
      ),
      button(t("lab.done"), () => sheet.close(), { class: "button primary" }),
    ),
  );
}

/** @param {Experiment} experiment @param {Drawing} drawing */
export async function downloadSteps(experiment, drawing) {
  checkWhole(drawing);
  /** @type {import("./answers.js").StepsFile} */
  const { name, text } = await ask({ kind: "steps-file", keys: keysOf(drawing, experiment.catalogue) }, experiment);
  save(new Blob([text], { type: "application/toml" }), name);
}
