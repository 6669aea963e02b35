/** The editor's controls for what a system does next: the menu for each result, and the dialog of rules and levels. */

/** @import { MovePart, StepRule } from "./answers.js" */
/** @import { Editor } from "./editor.js" */

import { t } from "../core/text.js";
import { button, field, hint, part, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { setMove, setWatching } from "./drawn-system.js";
import { changesTheBet, moveOf, onlyWatches, partsIn, writtenMove } from "./moves.js";
import { wholeInput } from "./parts.js";
import { moveText, ruleText } from "./read-back.js";
import { openMove, openRule } from "./rule-form.js";
import { capitalised } from "./wording.js";

const [OTHER, HIGHEST_LEVEL] = ["?", 1_000_000_000];

/** The menu of what follows a result of the step that is shown. @param {Editor} editor @param {"won" | "lost" | "even"} result */
export function onwardField(editor, result) {
  const { step, drawing } = editor;
  const title = t(result === "even" && onlyWatches(step) ? "lab.after.watching" : `lab.after.${result}`);
  /** @param {MovePart[]} move @returns {[MovePart[], string]} */
  const worded = (move) => [move, capitalised(moveText(move, drawing))];
  const usual = [moveOf("add", 1), moveOf("add", 2), moveOf("add", -1), moveOf("multiply", 2), moveOf("restart", 1)];
  const [ways, changes] = [
    waysOn(editor),
    [...usual, ...(result === "won" ? [moveOf("drop winners")] : [])].map(worded),
  ];
  const chosen = writtenMove(step[result]);
  const offered = new Map([...ways, ...changes].map(([move]) => [writtenMove(move), move]));
  /** @param {[MovePart[], string]} choice */
  const option = ([move, label]) =>
    h("option", { value: writtenMove(move), selected: writtenMove(move) === chosen }, label);
  /** @param {MovePart[]} move */
  const keep = (move) => editor.change(() => setMove(drawing, editor.step, result, move));
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value } }) => {
    keep(offered.get(value) ?? step[result]);
    if (value === OTHER) openMove(editor, title, step[result], keep);
  };
  const menu = h(
    "select",
    { name: result, onchange },
    h("optgroup", { label: t("lab.onward.steps") }, ways.map(option)),
    h("optgroup", { label: t("lab.onward.bets") }, changes.map(option)),
    !offered.has(chosen) && option(worded(step[result])),
    h("option", { value: OTHER }, t("lab.onward.other")),
  );
  return field(title, menu);
}

/** The moves that only change the step, with their labels. @param {Editor} editor @returns {[MovePart[], string][]} */
function waysOn({ drawing, index }) {
  /** @type {Record<string, string | false>} */
  const special = {
    first: partsIn(drawing).some(changesTheBet) && "first-keeping",
    next: index === drawing.steps.length - 1 && "past-the-last",
  };
  /** @type {[MovePart[], string][]} */
  const ways = ["first", "next", "same", "back", "stop"].map((word) => [
    moveOf(word),
    t(`lab.onward.${special[word] || word}`),
  ]);
  for (const nth of drawing.steps.keys()) ways.push([moveOf("step", nth + 1), t("lab.onward.to", { step: nth + 1 })]);
  return ways;
}

/** @param {Editor} editor */
export function openRules(editor) {
  const done = button(t("lab.done"), () => sheet.close(), { class: "button primary" });
  const body = rendered(editor, () =>
    h("div", { class: "lab-rules" }, restartField(editor), stepPart(editor), sharedPart(editor), levelsPart(editor)),
  );
  const sheet = openSheet({ title: t("lab.rules") }, h("div", { class: "form" }, body, done));
}

/** @param {Editor} editor */
function restartField(editor) {
  const { drawing } = editor;
  const menu = select(
    ["", "new-high", "recovered"].map((word) => [word, t(`lab.restart.${word || "never"}`)]),
    drawing.restart ?? "",
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => editor.change(() => Object.assign(drawing, { restart: target.value || null }));
  return field(t("lab.restart"), set(menu, { onchange }));
}

/** @param {Editor} editor */
function stepPart(editor) {
  const { step, index } = editor;
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => editor.change(() => setWatching(step, target.checked));
  const watches = h("input", { type: "checkbox", checked: step.watches, onchange });
  return part(
    t("lab.rules.of-step", { step: index + 1 }),
    ruleList(editor, step.rules, t("lab.rules.add-to-step")),
    onwardField(editor, "even"),
    h("label", { class: "lab-check" }, watches, t("lab.rules.watches")),
  );
}

/** @param {Editor} editor */
function sharedPart(editor) {
  const rules = ruleList(editor, editor.drawing.rules, t("lab.rules.add-to-all"));
  return part(t("lab.rules.of-all"), rules, hint(t("lab.rules.means")));
}

/** @param {Editor} editor @param {StepRule[]} rules @param {string} adding The label of the button that adds one. */
function ruleList(editor, rules, adding) {
  /** @param {number} nth @param {StepRule} from */
  const edit = (nth, from) => openRule(editor, from, (rule) => editor.change(() => rules.splice(nth, 1, rule)));
  const items = rules.map((each, nth) => {
    const rule = ruleText(each, editor.drawing, nth === 0);
    const raise = () => editor.change(() => rules.splice(nth - 1, 2, each, rules[nth - 1]));
    return h(
      "li",
      {},
      button(rule, () => edit(nth, each)),
      nth > 0 && roundButton("back", t("lab.rules.earlier", { rule }), raise, { class: "round upward" }),
      roundButton("remove", t("lab.rules.remove", { rule }), () => editor.change(() => rules.splice(nth, 1))),
    );
  });
  const usual = { conditions: [{ word: "new-high", negated: false, number: 0, bets: [] }], move: moveOf("restart", 1) };
  const disabled = rules.length >= editor.experiment.catalogue.most.rules;
  return [
    h("ol", { class: "lab-rule-list", hidden: !items.length }, items),
    button(adding, () => edit(rules.length, usual), { disabled }),
  ];
}

/** @param {Editor} editor */
function levelsPart(editor) {
  const { drawing, step, index } = editor;
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) =>
    target.validity.valid && editor.change(() => Object.assign(drawing, { level: target.valueAsNumber }));
  /** A level that is not a whole number from 1 up is not kept. @param {{ target: HTMLInputElement }} event */
  const onblur = ({ target }) => Object.assign(target, { value: drawing.level });
  const growth = select(
    ["multiplied", "added"].map((way) => [way, t(`lab.levels.${way}`)]),
    step.per_level ? "added" : "multiplied",
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) =>
    editor.change(() => {
      step.per_level = target.value === "added" ? [] : null;
      editor.layer = step.per_level ? "per_level" : "bets";
    });
  return part(
    t("lab.levels"),
    hint(t("lab.levels.means")),
    field(t("lab.levels.start"), set(wholeInput(drawing.level, HIGHEST_LEVEL), { oninput, onblur })),
    field(t("lab.levels.growth", { step: index + 1 }), set(growth, { onchange })),
  );
}
