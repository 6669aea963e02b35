/** A system that is drawn with chips: its steps, how they are added and removed, and the steps file that it is. */

/** @import { Catalogue, DrawnSteps, MovePart, Step, StepBet, StepRule } from "./answers.js" */

import { plural, t } from "../core/text.js";
import { newId, Refusal } from "../net/http.js";
import {
  changesTheBet,
  conditionsIn,
  isOnly,
  moveOf,
  onlyWatches,
  partsIn,
  RESULTS,
  TO_A_STEP,
  writtenCondition,
  writtenMove,
} from "./moves.js";
import { keptDrawings } from "./storage.js";
import { count, rankingOf } from "./wording.js";

/** A steps file as the editor holds it, and as the browser keeps it. @typedef {DrawnSteps & { id: string }} Drawing */
/** A built-in system's name, or a system that was drawn. @typedef {string | Drawing} Chosen */

/** @returns {Step} */
function emptyStep() {
  const moves = { won: moveOf("first"), lost: moveOf("next"), even: moveOf("same") };
  return { bets: [], watches: false, per_level: null, wait: null, rules: [], ...moves };
}

/** A new system, with a title that no kept system has. @param {Partial<Drawing>} [from] @returns {Drawing} */
export function newDrawing(from = {}) {
  const [wanted, taken] = [from.title || t("lab.untitled"), keptDrawings().map(({ title }) => title)];
  let title = wanted;
  for (let nth = 2; taken.includes(title); nth++) title = `${wanted.slice(0, 76)} ${nth}`;
  const empty = { notes: [], comments: [], restart: null, level: 1, rules: [], steps: [emptyStep()] };
  return { ...empty, ...from, title, id: newId() };
}

/** How many chips a bet takes. Only bets that move take more than one. @param {string} name @param {Catalogue} catalogue */
export function chipsOf(name, { moving }) {
  return moving[name] ?? rankingOf(name)?.chips ?? 1;
}

/** The key `rules` of a file or a step, if there are any. @param {StepRule[]} rules */
function ruled(rules) {
  // biome-ignore lint/suspicious/noThenProperty: The file's format names this key, and its value is only text.
  const keys = rules.map(({ conditions, move }) => ({ if: conditions.map(writtenCondition), then: writtenMove(move) }));
  return keys.length > 0 && { rules: keys };
}

/** The keys of its steps file. A built-in system is given by its name. @param {string | DrawnSteps} system @param {Catalogue} catalogue */
export function keysOf(system, catalogue) {
  if (typeof system === "string") return system;
  /** @param {StepBet[]} bets */
  const slip = (bets) =>
    bets.map(({ name, units }) => `${units} ${chipsOf(name, catalogue) > 1 ? "each on" : "on"} ${name}`).join("; ") ||
    "nothing";
  const { title, notes, restart, level, rules, steps } = system;
  const step = steps.map(({ bets, per_level, wait, rules, ...moves }) => ({
    bet: slip(bets),
    ...(per_level && { per_level: slip(per_level) }),
    ...(wait && { wait: `${wait.length} ${wait.negated ? "not " : ""}${wait.bet}` }),
    ...ruled(rules),
    ...Object.fromEntries(RESULTS.map((result) => [result, writtenMove(moves[result])])),
  }));
  const start = { ...(restart && { restart }), ...(level > 1 && { level }) };
  return { ...(title.trim() && { title }), notes, ...start, ...ruled(rules), step };
}

/** Whether a step has no chips, and is not meant to watch either. @param {Step} step */
export function isUnfinished({ bets, watches }) {
  return !bets.length && !watches;
}

/** An unfinished step is refused. @param {Chosen} system */
export function checkWhole(system) {
  if (typeof system === "string") return;
  const step = system.steps.findIndex(isUnfinished) + 1;
  const details = { step, system: system.title || t("lab.untitled") };
  if (step) throw new Refusal({ code: "empty_step", message: "", details }, 0);
}

/** The units that a step bets at the starting level. @param {Step} step @param {DrawnSteps} drawing @param {Catalogue} catalogue */
export function unitsOf({ bets, per_level }, { level }, catalogue) {
  const units = bets.reduce((total, { name, units }) => total + units * chipsOf(name, catalogue), 0);
  return per_level ? units : units * level;
}

/** Set the units on a bet. Zero takes the bet off. @param {StepBet[]} bets @param {string} name @param {number} units */
export function setUnits(bets, name, units) {
  const at = bets.findIndex((bet) => bet.name === name);
  bets.splice(at < 0 ? bets.length : at, 1, ...(units > 0 ? [{ name, units }] : []));
}

/** Make a step watch, or bet again. A watching step goes on afterwards, or it would watch for ever. @param {Step} step @param {boolean} watches */
export function setWatching(step, watches) {
  const [was, becomes] = watches ? ["same", "next"] : ["next", "same"];
  if (isOnly(step.even, was)) step.even = moveOf(becomes);
  step.watches = watches;
  if (watches) step.bets = [];
}

/**
 * Set what follows a result. Until a system first changes its bet, going back to step 1 is the same as starting again,
 * and that is what players mean by it. So such moves become restarts then, unless a rule counts from the last restart.
 * @param {Drawing} drawing @param {Step} step @param {(typeof RESULTS)[number]} result @param {MovePart[]} move
 */
export function setMove(drawing, step, result, move) {
  const counts = conditionsIn(drawing).some(({ word }) => word === "up" || word === "down");
  if (move.some(changesTheBet) && !partsIn(drawing).some(changesTheBet) && !counts)
    for (const each of drawing.steps)
      for (const other of RESULTS) if (isOnly(each[other], "first")) each[other] = moveOf("restart", 1);
  step[result] = move;
}

/**
 * Add a step like the last one that bets. It takes over how the ladder ends, so that the step before now leads to it.
 * @param {Drawing} drawing @param {(units: number) => number} raise What becomes of each bet.
 */
export function addStep({ steps }, raise) {
  const [before, last] = [steps[steps.length - 2], steps[steps.length - 1]];
  const model = structuredClone(steps.filter((step) => step.bets.length).at(-1) ?? emptyStep());
  const bets = model.bets.map(({ name, units }) => ({ name, units: raise(units) })).filter(({ units }) => units);
  steps.push({ ...model, bets, watches: false, wait: null, ...(!bets.length && { per_level: null, rules: [] }) });
  if (onlyWatches(last) || RESULTS.some((result) => last[result].some(({ word }) => word === "next"))) return;
  const result = before && isOnly(before.won, "next") && !isOnly(before.lost, "next") ? "won" : "lost";
  // A move that changes the bet was chosen on purpose, and is not the end of a ladder.
  if (!last[result].some(changesTheBet)) last[result] = moveOf("next");
}

/**
 * Remove a step. Whatever led to it by number now leads to the step that takes its place. The last step hands back how
 * the ladder ends, such as "stop", so that removing a step undoes adding it.
 * @param {Drawing} drawing @param {number} index
 */
export function removeStep(drawing, index) {
  const { steps } = drawing;
  const [removed] = steps.splice(index, 1);
  const last = steps[steps.length - 1];
  if (index === steps.length && !onlyWatches(last))
    for (const result of RESULTS) if (isOnly(last[result], "next")) last[result] = removed[result];
  for (const part of partsIn(drawing).filter(({ word }) => TO_A_STEP.includes(word)))
    part.number = Math.min(part.number > index + 1 ? part.number - 1 : part.number, steps.length);
}

/** "1 + 2 + 4 = 7 units". @param {Drawing} drawing @param {Catalogue} catalogue */
export function ladder(drawing, catalogue) {
  const stakes = drawing.steps.map((step) => unitsOf(step, drawing, catalogue));
  const [units, terms] = [stakes.reduce((total, each) => total + each, 0), stakes.map((each) => count(each))];
  if (terms.length > 5) terms.splice(3, terms.length - 4, "…");
  const total = plural("lab.units", units);
  return { units, text: terms.length > 1 ? `${terms.join(" + ")} = ${total}` : total };
}
