/** The terms that the systems play on. A field that is left empty has the command's default. */

/** @import { Experiment } from "./experiment.js" */

import { decimalMark, money, percent } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { betName, houseTitle, zeroRule } from "../core/wording.js";
import { amountOf } from "../ui/amount-input.js";
import { field, pair, select, textInput } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { framed, rendered } from "../ui/render.js";
import { biasField } from "./bias.js";
import { refusalOf, sentence } from "./wording.js";

export const OUTSIDE_BETS = [
  "red",
  "black",
  "even",
  "odd",
  "low",
  "high",
  ...["dozen", "column"].flatMap((kind) => [1, 2, 3].map((nth) => `${kind} ${nth}`)),
];
const TYPING = 350;
const USUAL = { bankroll: "100", spins: "100", unit: "1" };

/** An amount from a field. One that is not a plain number is shown as it was typed. @param {string} text */
function typedAmount(text) {
  return /^\d+(\.\d\d?)?$/.test(text) ? money(text) : text;
}

/** @param {Experiment} experiment */
export function termsForm(experiment) {
  const { terms, houses } = experiment;
  const house = () => experiment.chosenHouse;

  /** @param {string} name @param {string} value @param {number} [pause] */
  function change(name, value, pause) {
    if (value) terms[name] = value;
    else delete terms[name];
    experiment.changed(pause);
  }

  /** @param {string} name @param {() => string} usual */
  function typed(name, usual) {
    const isCount = name === "spins";
    const read = () => (isCount ? input.value.replace(/\s|[,.](?=\d{3}\b)/g, "") : amountOf(input));
    const input = textInput((terms[name] ?? "").replace(".", decimalMark()), {
      required: false,
      name,
      dir: "ltr",
      maxlength: 20,
      inputmode: isCount ? "numeric" : "decimal",
      oninput: () => change(name, read(), TYPING),
    });
    return field(
      t(`lab.terms.${name}`),
      framed(experiment, input, () => ({ placeholder: usual() })),
    );
  }

  /** The first is the usual one. @param {string} name @param {[string, string][]} options */
  function picked(name, options) {
    const menu = select(options, terms[name]);
    const onchange = () => change(name, menu.selectedIndex ? menu.value : "");
    return field(t(`lab.terms.${name}`), set(menu, { name, onchange }));
  }

  /** @param {string} name @param {string[]} values */
  const worded = (name, values) =>
    picked(
      name,
      values.map((value) => [value, t(`lab.${name}.${value}`)]),
    );
  const houseField = () => {
    const menu = select(
      houses.map((each) => [each.name, houseTitle(each)]),
      experiment.house,
    );
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) => {
      experiment.house = target.value;
      experiment.changed();
    };
    return field(t("lab.terms.house"), set(menu, { name: "house", onchange }));
  };
  const bets = [...new Set([...OUTSIDE_BETS, "17", terms.on ?? "red"])];
  const none = () => t("lab.terms.none");
  const summary = () => {
    const spins = terms.spins ?? (experiment.goal ? null : USUAL.spins);
    const parts = [
      houseTitle(house()),
      t("lab.brief.bankroll", { amount: typedAmount(terms.bankroll ?? USUAL.bankroll) }),
      Number(spins) > 0 && plural("lab.spins", Number(spins)),
      experiment.goal && t("lab.brief.goal", { amount: typedAmount(experiment.goal) }),
      experiment.bias && t("lab.brief.biased"),
    ];
    return h("summary", {}, h("span", {}, parts.filter(Boolean).join(" · ")), h("b", {}, t("lab.change")));
  };
  const rule = () =>
    h(
      "p",
      { class: "hint" },
      experiment.bias
        ? zeroRule(house())
        : t("lab.house-rule", { rule: zeroRule(house()).replace(/\.$/, ""), edge: percent(house().house_edge) }),
    );
  // On a phone the fields push the answer off the screen.
  const outlook = () => {
    const { answer, refusal, busy, improving } = experiment.run;
    const gist = answer ? sentence(answer.systems[0].said[0], experiment.titles[0]) : refusal && refusalOf(refusal);
    return h("p", { class: "lab-gist", "aria-hidden": true }, busy && !improving ? t("lab.progress.working") : gist);
  };
  const more = h(
    "details",
    { class: "lab-more", open: Boolean(terms.at_max || terms.when_short || terms.on_zero || experiment.bias) },
    h("summary", {}, t("lab.terms.more")),
    h(
      "div",
      { class: "form" },
      worded("at_max", ["cap", "restart"]),
      worded("when_short", ["stop", "all-in"]),
      framed(experiment, worded("on_zero", ["half", "prison"]), () => ({ hidden: house().zero !== "choice" })),
      biasField(experiment),
    ),
  );
  return h(
    "details",
    { class: "lab-terms", open: matchMedia("(min-width: 60rem)").matches },
    rendered(experiment, summary),
    h(
      "div",
      { class: "form" },
      h("div", {}, rendered(experiment, houseField), rendered(experiment, rule)),
      pair(
        typed("bankroll", () => USUAL.bankroll),
        typed("spins", () => (experiment.goal ? t("lab.terms.no-limit") : USUAL.spins)),
        typed("goal", () => (experiment.goal ? typedAmount(experiment.goal) : none())),
        typed("stop_loss", none),
        typed("unit", () => USUAL.unit),
        typed("max_bet", () => t("lab.terms.the-houses")),
      ),
      framed(
        experiment,
        picked(
          "on",
          bets.map((bet) => [bet, betName(bet)]),
        ),
        () => ({ hidden: !experiment.takesBet }),
      ),
      more,
    ),
    rendered(experiment.run, outlook),
  );
}
