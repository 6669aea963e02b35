/** The form for one rule, or for a move alone. It changes a copy, which is handed back only when it is kept. */

/** @import { MovePart, StepCondition, StepRule } from "./answers.js" */
/** @import { Editor } from "./editor.js" */

import { t } from "../core/text.js";
import { ownRefusal } from "../net/http.js";
import { Live } from "../net/live.js";
import { button, hint, openForm, part, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { icon, roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { betMenu } from "./bet-menu.js";
import { NUMBERED, RESULTS, TO_A_STEP } from "./moves.js";
import { wholeInput } from "./parts.js";
import { conditionText, moveText, partText, ruleText } from "./read-back.js";
import { betTitle, capitalised } from "./wording.js";

const CONDITIONS = [...RESULTS, "new-high", "recovered", "ahead", "behind", ...NUMBERED, "hit"];
/** The parts to choose from, each with the number that it starts with. @type {[word: string, number: number][]} */
const PARTS = [
  ["restart", 1],
  ["stop", 0],
  ["add", 1],
  ["add", -1],
  ["multiply", 2],
  ["drop winners", 0],
  ["next", 0],
  ["back", 0],
  ["same", 0],
  ["first", 0],
  ["step", 1],
  ["restart", 2],
];
const [LARGEST_NUMBER, LARGEST_FACTOR] = [999_999_999, 1000];

/** A rule that is being written. @extends {Live<{ change: void }>} */
class Draft extends Live {
  /** It counts the rows that were removed. The rows' keys include it, so that no typed number moves to another row. */
  removed = 0;

  /** @param {Editor} editor @param {StepRule} rule */
  constructor(editor, rule) {
    super();
    this.editor = editor;
    this.rule = structuredClone(rule);
  }

  /** @param {() => unknown} edit */
  change(edit) {
    edit();
    this.emit("change");
  }
}

/** @param {Editor} editor @param {StepRule} rule @param {(rule: StepRule) => void} keep */
export function openRule(editor, rule, keep) {
  const draft = new Draft(editor, rule);
  const submit = () => {
    if (draft.rule.conditions.some(({ word, bets }) => word === "hit" && !bets.length)) throw ownRefusal("no_hits");
    keep(draft.rule);
  };
  openDraft(draft, t("lab.rule"), submit, () => [
    conditionRows(draft),
    partRows(draft),
    h("p", { class: "lab-rule-told" }, ruleText(draft.rule, editor.drawing)),
  ]);
}

/** @param {Editor} editor @param {string} title @param {MovePart[]} move @param {(move: MovePart[]) => void} keep */
export function openMove(editor, title, move, keep) {
  const draft = new Draft(editor, { conditions: [], move });
  const told = () => h("p", { class: "lab-rule-told" }, `${capitalised(moveText(draft.rule.move, editor.drawing))}.`);
  openDraft(
    draft,
    title,
    () => keep(draft.rule.move),
    () => [partRows(draft), told()],
  );
}

/** @param {Draft} draft @param {string} title @param {() => void} submit @param {() => HTMLElement[]} render */
function openDraft(draft, title, submit, render) {
  const fields = rendered(draft, () => h("div", { class: "lab-rule-form" }, render()));
  const sheet = openForm({ title, action: t("lab.rule.keep"), submit }, fields);
  sheet.signal.addEventListener("abort", () => draft.close());
}

/** @param {Draft} draft */
function conditionRows(draft) {
  const { conditions } = draft.rule;
  const add = () => draft.change(() => conditions.push({ word: "won", negated: false, number: 0, bets: [] }));
  const disabled = conditions.length >= draft.editor.experiment.catalogue.most.conditions;
  return part(
    t("lab.rule.if"),
    h(
      "div",
      {},
      conditions.map((condition, nth) => conditionRow(draft, condition, nth)),
      !conditions.length && hint(t("lab.rule.always")),
    ),
    button(t("lab.rule.add-condition"), add, { disabled }),
  );
}

/** @param {Draft} draft @param {StepCondition} condition @param {number} nth */
function conditionRow(draft, condition, nth) {
  const choices = [false, true].flatMap((negated) =>
    CONDITIONS.map((word) => ({ word, negated, number: { up: 20, down: 20, level: 4 }[word] ?? 0, bets: [] })),
  );
  const menu = choiceMenu(
    choices.map((each) => conditionText(each, true)),
    choices.findIndex(({ word, negated }) => word === condition.word && negated === condition.negated),
    (at) => draft.change(() => Object.assign(condition, choices[at])),
  );
  const what = t("lab.rule.condition", { nth: nth + 1 });
  const number = NUMBERED.includes(condition.word) && numberOf(draft, condition, what, 0, LARGEST_NUMBER);
  const hits = condition.word === "hit" && hitList(draft, condition.bets);
  return formRow(draft, draft.rule.conditions, nth, what, menu, [number, hits], 0);
}

/** The bets of a `hit` condition, each a button that removes it, and a menu to add more. @param {Draft} draft @param {string[]} bets */
function hitList(draft, bets) {
  const listed = bets.map((name, nth) =>
    button([betTitle(name), icon("close")], () => draft.change(() => bets.splice(nth, 1)), {
      "aria-label": t("lab.rule.remove", { what: betTitle(name) }),
    }),
  );
  const menu = betMenu(draft.editor, "", (name) => draft.change(() => name && !bets.includes(name) && bets.push(name)));
  return h("div", { class: "lab-hits" }, set(menu, { "aria-label": t("lab.rule.add-bet") }), listed);
}

/** @param {Draft} draft */
function partRows(draft) {
  const { move } = draft.rule;
  const add = () => draft.change(() => move.push({ word: "add", number: 1 }));
  return part(
    t("lab.rule.then"),
    h(
      "div",
      {},
      move.map((each, nth) => partRow(draft, each, nth)),
    ),
    button(t("lab.rule.add-part"), add, { disabled: move.length >= draft.editor.experiment.catalogue.most.parts }),
  );
}

/** @param {Draft} draft @param {MovePart} chosen @param {number} nth */
function partRow(draft, chosen, nth) {
  const { drawing } = draft.editor;
  const steps = drawing.steps.length;
  const choices = PARTS.map(([word, number]) => ({ word, number })).filter(
    ({ word, number }) => word !== "restart" || number <= steps,
  );
  const labels = choices.map((each) => partText(each, drawing, true));
  const menu = choiceMenu(labels, labels.indexOf(partText(chosen, drawing, true)), (at) =>
    draft.change(() => Object.assign(chosen, choices[at])),
  );
  const what = t("lab.rule.part", { nth: nth + 1 });
  const most = TO_A_STEP.includes(chosen.word) ? steps : { add: LARGEST_NUMBER, multiply: LARGEST_FACTOR }[chosen.word];
  const least = chosen.word === "restart" ? 2 : Math.min(Math.abs(chosen.number), 1);
  const number = most && Math.abs(chosen.number) >= least && numberOf(draft, chosen, what, least, most);
  return formRow(draft, draft.rule.move, nth, what, menu, [number], 1);
}

/** @param {string[]} labels @param {number} chosen @param {(at: number) => void} choose */
function choiceMenu(labels, chosen, choose) {
  const menu = select(
    labels.map((label, at) => [String(at), label]),
    String(chosen),
  );
  return set(menu, { onchange: ({ target }) => choose(target.selectedIndex) });
}

/**
 * The field for a condition's or a part's number, which keeps its sign. The form refuses to close on a bad one.
 * @param {Draft} draft @param {{ word: string, number: number }} owner @param {string} what
 * @param {number} least @param {number} most
 */
function numberOf(draft, owner, what, least, most) {
  const sign = owner.number < 0 ? -1 : 1;
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) =>
    target.validity.valid && draft.change(() => Object.assign(owner, { number: sign * target.valueAsNumber }));
  return set(wholeInput(Math.abs(owner.number), most), {
    min: least,
    oninput,
    "aria-label": t("lab.rule.number", { what }),
    "data-key": `${owner.word} ${sign} ${Object(owner).negated}`,
  });
}

/**
 * @param {Draft} draft @param {unknown[]} list @param {number} nth @param {string} what @param {HTMLElement} menu
 * @param {(HTMLElement | false | 0 | undefined)[]} more @param {number} fewest The rows that must remain.
 */
function formRow(draft, list, nth, what, menu, more, fewest) {
  const remove = () =>
    draft.change(() => {
      list.splice(nth, 1);
      draft.removed += 1;
    });
  return h(
    "div",
    { class: "lab-rule-row", "data-key": `${draft.removed} ${nth}` },
    set(menu, { "aria-label": what }),
    more.filter(Boolean),
    list.length > fewest && roundButton("remove", t("lab.rule.remove", { what }), remove),
  );
}
