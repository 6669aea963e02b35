/** The editor's dialogs for what chips cannot show: the gallery, bets that move, a wait, the title and the file. */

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
import { betMenu, openRanking } from "./bet-menu.js";
import { checkWhole, keysOf, newDrawing } from "./drawn-system.js";
import { shareLink } from "./links.js";
import { tellRefusal, wholeInput } from "./parts.js";
import { ask } from "./requests.js";
import { forgetDrawing } from "./storage.js";
import { betTitle, count, rankingOf } from "./wording.js";

/** @param {Editor} editor */
export function openGallery(editor) {
  const { experiment, drawing } = editor;
  const shapes = Object.entries(experiment.catalogue.gallery).map(([name, keys]) => {
    const title = t(`lab.shape.${name}`);
    const choose = async () => {
      const shape = newDrawing(structuredClone(await experiment.copyOf(keys, title)));
      if (sheet.signal.aborted) return;
      editor.change(() => Object.assign(drawing, shape, { id: drawing.id }));
      sheet.close();
    };
    const face = [h("b", {}, title), " ", h("span", {}, t(`lab.shape.${name}.about`))];
    return button(face, () => choose().catch(tellRefusal));
  });
  const list = h("div", { class: "lab-gallery" }, shapes);
  const sheet = openSheet({ title: t("lab.gallery"), wide: true }, hint(t("lab.gallery.means")), list);
}

/** @param {Editor} editor */
export function openMovingBets(editor) {
  /** @param {string} name */
  const unitsOn = (name) => editor.bets.find((bet) => bet.name === name)?.units ?? 0;
  /** @param {string} name @param {number} more */
  const add = (name, more) => editor.lay({ [name]: unitsOn(name) + more });
  /** @param {string} name */
  const line = (name) => {
    const [bet, units] = [betTitle(name), unitsOn(name)];
    return h(
      "li",
      {},
      h("span", {}, bet),
      roundButton("minus", t("lab.fewer", { bet }), () => add(name, -1), { disabled: !units, "data-repeats": true }),
      h("output", {}, count(units)),
      roundButton("plus", t("lab.more", { bet }), () => add(name, 1), { "data-repeats": true }),
    );
  };
  // A hot or cold bet keeps its line while the dialog is open, so that no other line moves under a finger.
  const inUse = editor.drawing.steps.flatMap(({ bets, per_level }) => [...bets, ...(per_level ?? [])]);
  const ranked = new Set(inUse.map(({ name }) => name).filter(rankingOf));
  const addRanking = () =>
    openRanking(editor, (name) => {
      ranked.add(name);
      add(name, 1);
    });
  const moving = Object.keys(editor.experiment.catalogue.moving);
  const list = rendered(editor, () => h("ul", { class: "lab-moving" }, [...ranked, ...moving].map(line)));
  const done = button(t("lab.done"), () => sheet.close(), { class: "button primary" });
  const sheet = openSheet(
    { title: t("lab.moving") },
    hint(t("lab.moving-means")),
    row(button(t("lab.ranking"), addRanking)),
    list,
    row(done),
  );
}

/** @param {Editor} editor */
export function openWait(editor) {
  const { wait } = editor.step;
  const length = wholeInput(wait?.length ?? 3, editor.experiment.catalogue.most.spins);
  const sense = select(
    [
      ["", t("lab.wait.were")],
      ["not", t("lab.wait.were-not")],
    ],
    wait?.negated ? "not" : "",
  );
  let bet = wait?.bet ?? "black";
  /** @param {string} name */
  const choose = (name) => {
    bet = name;
    editor.emit("change");
  };
  /** @param {typeof wait} wanted */
  const setWait = (wanted) =>
    editor.change(() => {
      editor.step.wait = wanted;
    });
  const remove = () => {
    setWait(null);
    sheet.close();
  };
  const submit = () => setWait({ length: Number(length.value), negated: Boolean(sense.value), bet });
  const sheet = openForm(
    { title: t("lab.wait"), action: t("lab.wait.set"), submit },
    hint(t("lab.wait.means")),
    pair(field(t("lab.wait.length"), length), field(t("lab.wait.sense"), sense)),
    rendered(editor, () => field(t("lab.wait.bet"), betMenu(editor, bet, choose))),
    wait && button(t("lab.wait.remove"), remove),
  );
}

/** @param {Editor} editor */
export function openOptions(editor) {
  const { experiment, drawing } = editor;
  const title = textInput(drawing.title, { maxlength: 80, required: false });
  const notes = h("textarea", { rows: 3, dir: "auto" }, drawing.notes.join("\n"));
  const keep = () => {
    const lines = notes.value.split("\n").map((line) => line.trim());
    Object.assign(drawing, { title: title.value.trim(), notes: lines.filter(Boolean) });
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
      field(t("lab.notes"), set(notes, { oninput: keep })),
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
  const question = { kind: "steps-file", keys: keysOf(drawing, experiment.catalogue), comments: drawing.comments };
  /** @type {import("./answers.js").StepsFile} */
  const { name, text } = await ask(question, experiment);
  save(new Blob([text], { type: "application/toml" }), name);
}
