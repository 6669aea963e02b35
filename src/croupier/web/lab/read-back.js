/** A drawn system in whole sentences, so that its author can check it against what they meant. */

/** @import { Catalogue, DrawnSteps, MovePart, Step, StepBet, StepCondition, StepRule } from "./answers.js" */

import { formatted } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { chipsOf } from "./drawn-system.js";
import { conditionsIn, hasLevels, isOnly, levelIsUnits, onlyWatches, partsIn, RESULTS, reachedSteps } from "./moves.js";
import { betTitle, count } from "./wording.js";

/** Stands in a menu for the number or the bets that are still to be chosen. */
const BLANK = "…";

/**
 * A paragraph for each step, and one for what holds on every step.
 * @param {DrawnSteps} drawing @param {Catalogue} catalogue
 */
export function readBack(drawing, catalogue) {
  const [{ steps, notes }, reached] = [drawing, reachedSteps(drawing)];
  /** @param {string} heading @param {(string | false)[]} sentences */
  const paragraph = (heading, sentences) =>
    h("p", {}, steps.length > 1 && [h("b", {}, heading), " "], sentences.filter(Boolean).join(" "));
  const shared = sharedSentences(drawing).filter(Boolean);
  return h(
    "div",
    {
      class: "hint lab-read-back",
      "data-long": steps.length > 4,
      tabindex: 0,
      role: "group",
      "aria-label": t("lab.in-words"),
    },
    steps.map((step, index) =>
      paragraph(t("lab.told.step", { step: index + 1 }), [
        ...betSentences(step, catalogue),
        ...ruleSentences(step.rules, drawing),
        ...resultSentences(step, drawing),
        !reached.has(index) && t("lab.told.unreached"),
      ]),
    ),
    shared.length > 0 && paragraph(t("lab.told.every-step"), shared),
    notes.length > 0 && h("p", {}, notes.join(" ")),
  );
}

/** "2 on Red; 1 each on the other two dozens". @param {StepBet[]} bets @param {Catalogue} catalogue */
export function betsText(bets, catalogue) {
  const items = bets.map(({ name, units }) =>
    t(chipsOf(name, catalogue) > 1 ? "lab.each-on" : "slip.item", { amount: count(units), bet: betTitle(name) }),
  );
  return items.join(t("slip.separator"));
}

/** "If the bet won and you are ahead, stop playing." @param {StepRule} rule @param {DrawnSteps} drawing */
export function ruleText({ conditions, move }, drawing, isFirst = true) {
  const values = { move: moveText(move, drawing) };
  if (!conditions.length) return t(isFirst ? "lab.told.always" : "lab.told.otherwise", values);
  const all = formatted(
    conditions.map((each) => conditionText(each)),
    "and",
  );
  return t(isFirst ? "lab.told.rule" : "lab.told.later-rule", { ...values, conditions: all });
}

/** @param {StepCondition} condition @param {boolean} [isBlank] Whether to leave out its number or its bets. */
export function conditionText({ word, negated, number, bets }, isBlank = false) {
  const values = isBlank
    ? { units: plural("lab.units", 100, { count: BLANK }), level: BLANK, bets: BLANK }
    : { units: plural("lab.units", number), level: count(number), bets: formatted(bets.map(betTitle), "or") };
  return t(`lab.if.${negated ? "not-" : ""}${word}`, values);
}

/** "go on to the next step, then add a unit". @param {MovePart[]} move @param {DrawnSteps} drawing */
export function moveText(move, drawing) {
  const staysPut = drawing.steps.length === 1 && ["first", "next", "back", "same"].some((word) => isOnly(move, word));
  if (staysPut) return t("lab.do.again");
  return move.map((part) => partText(part, drawing)).reduce((first, last) => t("lab.do.then", { first, last }));
}

/** @param {MovePart} part @param {DrawnSteps} drawing @param {boolean} [isBlank] Whether to leave out its number. */
export function partText({ word, number }, drawing, isBlank = false) {
  const shown = isBlank ? BLANK : count(Math.abs(number));
  if (word === "add") {
    const key = `lab.do.${number < 0 ? "lower" : "raise"}.${levelIsUnits(drawing) ? "units" : "levels"}`;
    return plural(key, isBlank ? 100 : Math.abs(number), { count: shown });
  }
  if (word === "multiply") {
    const what = drawing.steps.some(({ per_level }) => per_level) ? "level" : "bet";
    return t(`lab.do.${number === 2 && !isBlank ? "double" : "multiply"}.${what}`, { factor: shown });
  }
  if (word === "restart" && number > 1) return t("lab.do.restart-at", { step: shown });
  return t(`lab.do.${word.replace(" ", "-")}`, { step: shown });
}

/** @param {Step} step @param {Catalogue} catalogue */
function betSentences({ bets, watches, per_level, wait }, catalogue) {
  const sentences = [];
  if (wait)
    sentences.push(
      plural(wait.negated ? "lab.told.wait-not" : "lab.told.wait", wait.length, { bet: betTitle(wait.bet) }),
    );
  if (bets.length) sentences.push(t("lab.told.bet", { bets: betsText(bets, catalogue) }));
  else sentences.push(t(watches ? "lab.told.watch" : "lab.told.empty"));
  if (per_level?.length) sentences.push(t("lab.told.per-level", { bets: betsText(per_level, catalogue) }));
  else if (per_level) sentences.push(t("lab.told.fixed"));
  return sentences;
}

/** @param {StepRule[]} rules @param {DrawnSteps} drawing */
function ruleSentences(rules, drawing) {
  return rules.map((rule, nth) => ruleText(rule, drawing, nth === 0));
}

/** What follows each result, unless a rule with no condition always comes first. @param {Step} step @param {DrawnSteps} drawing */
function resultSentences(step, drawing) {
  if ([...step.rules, ...drawing.rules].some(({ conditions }) => !conditions.length)) return [];
  if (onlyWatches(step))
    return [t(step.rules.length ? "lab.told.otherwise" : "lab.told.watched", { move: moveText(step.even, drawing) })];
  const told = RESULTS.filter((result) => result !== "even" || !isOnly(step.even, "same"));
  return told.map((result) => t(`lab.told.${result}`, { move: moveText(step[result], drawing) }));
}

/** @param {DrawnSteps} drawing */
function sharedSentences(drawing) {
  const { rules, restart } = drawing;
  return [
    ...ruleSentences(rules, drawing),
    Boolean(restart) && t(`lab.told.restart.${restart}`),
    conditionsIn(drawing).length > 0 && t("lab.told.rules-first"),
    (hasLevels(drawing) || drawing.level > 1) && levelSentence(drawing),
    partsIn(drawing).some(({ word }) => word === "drop winners") && t("lab.told.dropped"),
  ];
}

/** @param {DrawnSteps} drawing */
function levelSentence(drawing) {
  const { level, steps } = drawing;
  if (levelIsUnits(drawing) && !conditionsIn(drawing).some(({ word }) => word === "level"))
    return t("lab.told.by-units", { units: plural("lab.units", level) });
  return t(steps.some(({ per_level }) => per_level) ? "lab.told.own-level" : "lab.told.level", { level: count(level) });
}
