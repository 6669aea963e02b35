/** "Try many settings": choosing one or two terms to vary, and the values to try. */

/** @import { Varied } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { decimalMark } from "../core/money.js";
import { t } from "../core/text.js";
import { amountOf } from "../ui/amount-input.js";
import { field, form, hint, pair, select, textInput } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { answerPane } from "./answer-pane.js";
import { ask } from "./requests.js";
import { Run } from "./run.js";
import { variedAnswer } from "./varied-answer.js";

/** Each name that `--vary` takes, with its values. @typedef {Record<string, string[]>} Vary */

const OPTIONS = ["unit", "bankroll", "goal", "stop-loss", "spins", "max-bet"];

/** What an address asks to vary, from its parts such as "vary=goal=110,130". @param {URLSearchParams} address @returns {Vary} */
export function variedIn(address) {
  const parts = address.getAll("vary").map((each) => each.split("="));
  return Object.fromEntries(parts.filter(([, values]) => values).map(([name, values]) => [name, values.split(",")]));
}

/** @param {Experiment} experiment @param {Vary} [linked] What a link asks to vary. @param {boolean} [exact] Whether it asks to solve. */
export function openVarying(experiment, linked, exact = false) {
  const sheet = openSheet({ title: t("lab.vary"), wide: true, class: "lab-replay" });
  /** @type {Run<Varied>} */
  const run = new Run(sheet.signal);
  const names = [...OPTIONS, ...(experiment.hasSteps ? ["level"] : [])];
  const [first = "unit", second = ""] = Object.keys(linked ?? {}).filter((name) => names.includes(name));
  const choices = [
    choice(experiment, t("lab.vary.first"), names, first, linked),
    choice(experiment, t("lab.vary.second"), ["", ...names], second, linked),
  ];
  /** @type {{ vary: Vary, seed: number, exact?: boolean }} */
  let asked = { vary: {}, seed: experiment.seed };
  /** @param {Partial<typeof asked>} changes */
  const again = (changes) => {
    asked = { ...asked, exact: false, ...changes };
    const question = experiment.question("vary", asked);
    run.ask(async (following) => {
      experiment.checkAskable();
      return ask(question, following);
    });
  };
  const submit = (solves = false) => {
    /** @type {Vary} */
    const vary = {};
    for (const [name, values] of choices.map(({ read }) => read()))
      if (name) vary[name] = [...(vary[name] ?? []), ...values];
    again({ vary, exact: solves });
  };
  const remedy = () => asked.exact && hint(t("lab.vary.unsolved"));
  sheet.body.append(
    form({ action: t("lab.vary.run"), submit }, hint(t("lab.vary.means")), ...choices.map(({ fields }) => fields)),
    answerPane(run, (answer) => variedAnswer(experiment, answer, asked, again, sheet.signal), { remedy }),
  );
  submit(exact);
}

/**
 * The fields for one term and its values.
 * @param {Experiment} experiment @param {string} label @param {string[]} names @param {string} name @param {Vary} [linked]
 */
function choice(experiment, label, names, name, linked) {
  /** @param {string[]} values */
  const listed = (values) => values.map((each) => each.replace(".", decimalMark())).join(t("slip.separator"));
  const menu = select(
    names.map((each) => [each, t(each ? `lab.vary.name.${each}` : "lab.vary.nothing")]),
    name,
  );
  const input = textInput(listed(linked?.[name] ?? usualValues(experiment, name)), { dir: "ltr", maxlength: 2000 });
  const showInput = () => set(input, { disabled: !menu.value });
  const onchange = () => {
    input.value = listed(usualValues(experiment, menu.value));
    showInput();
  };
  return {
    fields: h("div", {}, pair(field(label, set(menu, { onchange })), field(t("lab.vary.values"), showInput()))),
    /** @returns {[string, string[]]} */
    read: () => [menu.value, valuesIn(input.value)],
  };
}

/**
 * The numbers of a typed list. A comma may also belong to a number, as in "1,000; 2,000" or "0,5 1,5", so it separates
 * two numbers only before a space, or where nothing else does.
 * @param {string} text
 */
function valuesIn(text) {
  const separator = text.includes(";") ? ";" : /\s/.test(text.trim()) ? /,?\s+/ : ",";
  const items = text.split(separator).filter((each) => each.trim());
  return items.map((each) => amountOf(textInput(each.trim())));
}

/** Values to suggest, which are multiples of the present terms. @param {Experiment} experiment @param {string} name */
function usualValues({ run }, name) {
  const [unit, bankroll] = [run.answer?.unit ?? 1, run.answer?.opening ?? 100];
  /** @type {Record<string, [number, number[]]>} */
  const usual = {
    unit: [unit, [1, 2, 3, 5, 10]],
    bankroll: [bankroll, [0.25, 0.5, 0.75, 1]],
    goal: [bankroll, [1.1, 1.25, 1.5, 2]],
    "stop-loss": [bankroll, [0.1, 0.25, 0.5, 0.75]],
    spins: [1, [25, 50, 100, 200]],
    "max-bet": [unit, [10, 20, 50, 100]],
    level: [1, [1, 2, 3, 5]],
  };
  const [base, factors] = usual[name] ?? [1, []];
  return factors.map((factor) => String(Math.round(100 * base * factor) / 100));
}
