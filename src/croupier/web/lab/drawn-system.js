/** A system that is drawn with chips: its steps, how they are added and removed, and the steps file that it is. */

/** @import { Catalogue, DrawnSteps, Step } from "./answers.js" */

import { formatted } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { newId, Refusal } from "../net/http.js";
import { keptDrawings } from "./storage.js";
import { betTitle, count } from "./wording.js";

/** A steps file as the editor holds it, and as the browser keeps it. @typedef {DrawnSteps & { id: string }} Drawing */
/** A built-in system's name, or a system that was drawn. @typedef {string | Drawing} Chosen */

const RESULTS = /** @type {const} */ (["won", "lost", "even"]);

/** @returns {Step} */
function emptyStep() {
  return { bets: [], wait: null, won: "first", lost: "next", even: "same" };
}

/** A new system, with a title that no kept system has. @param {Partial<Drawing>} [from] @returns {Drawing} */
export function newDrawing(from = {}) {
  const [wanted, taken] = [from.title || t("lab.untitled"), keptDrawings().map(({ title }) => title)];
  let title = wanted;
  for (let nth = 2; taken.includes(title); nth++) title = `${wanted.slice(0, 76)} ${nth}`;
  return { notes: [], restart: null, steps: [emptyStep()], ...from, title, id: newId() };
}

/** The keys of its steps file. A built-in system is given by its name. @param {string | DrawnSteps} system @param {Catalogue} catalogue */
export function keysOf(system, { moving }) {
  if (typeof system === "string") return system;
  const { title, notes, restart, steps } = system;
  const step = steps.map(({ bets, wait, won, lost, even }) => ({
    bet: bets.map(({ name, units }) => `${units} ${moving[name] > 1 ? "each on" : "on"} ${name}`).join("; "),
    ...(wait && { wait: `${wait.length} ${wait.negated ? "not " : ""}${wait.bet}` }),
    won,
    lost,
    even,
  }));
  return { ...(title.trim() && { title }), notes, ...(restart && { restart }), step };
}

/** A step with no chips is refused. @param {Chosen} system */
export function checkWhole(system) {
  if (typeof system === "string") return;
  const step = system.steps.findIndex(({ bets }) => !bets.length) + 1;
  const details = { step, system: system.title || t("lab.untitled") };
  if (step) throw new Refusal({ code: "empty_step", message: "", details }, 0);
}

/** @param {Step} step @param {Catalogue} catalogue */
export function unitsOf({ bets }, { moving }) {
  return bets.reduce((total, { name, units }) => total + units * (moving[name] ?? 1), 0);
}

/** Set the units on a bet. Zero takes the bet off. @param {Step} step @param {string} name @param {number} units */
export function setUnits(step, name, units) {
  if (!step.bets.some((bet) => bet.name === name)) step.bets.push({ name, units });
  step.bets = step.bets.map((bet) => (bet.name === name ? { name, units } : bet)).filter((bet) => bet.units > 0);
}

/**
 * Add a step like the last. It takes over how the ladder ends, so that the one before now leads to it.
 * @param {Drawing} drawing @param {(units: number) => number} raise What becomes of each bet.
 */
export function addStep({ steps }, raise) {
  const last = steps[steps.length - 1];
  const bets = last.bets.map(({ name, units }) => ({ name, units: raise(units) })).filter(({ units }) => units);
  steps.push({ ...last, bets, wait: null });
  if (RESULTS.some((result) => last[result] === "next")) return;
  const before = steps[steps.length - 3];
  last[before?.won === "next" && before.lost !== "next" ? "won" : "lost"] = "next";
}

/**
 * Remove a step. Whatever led to it by number now leads to the step that takes its place. The last step hands back how
 * the ladder ends, such as "stop", so that removing a step undoes adding it.
 * @param {Drawing} drawing @param {number} index
 */
export function removeStep({ steps }, index) {
  const [removed] = steps.splice(index, 1);
  if (index === steps.length) {
    const last = steps[index - 1];
    for (const result of RESULTS) if (last[result] === "next") last[result] = removed[result];
  }
  for (const step of steps)
    for (const result of RESULTS) {
      const onward = step[result];
      if (typeof onward === "number") step[result] = Math.min(onward > index + 1 ? onward - 1 : onward, steps.length);
    }
}

/** "2 on Red; 1 each on the other two dozens". @param {Step} step @param {Catalogue} catalogue */
export function betsText({ bets }, { moving }) {
  const items = bets.map(({ name, units }) =>
    t(moving[name] > 1 ? "lab.each-on" : "slip.item", { amount: count(units), bet: betTitle(name) }),
  );
  return items.join(t("slip.separator"));
}

/** @param {NonNullable<Step["wait"]>} wait */
export function waitText({ length, negated, bet }) {
  return plural(negated ? "lab.waits-not" : "lab.waits", length, { bet: betTitle(bet) });
}

/** A sentence for each result that ends the session: "It stops after a loss on step 3." @param {Drawing} drawing */
export function stopsText({ steps }) {
  return RESULTS.flatMap((result) => {
    const stopping = steps.flatMap((step, index) => (step[result] === "stop" ? [index + 1] : []));
    return stopping.length
      ? [plural(`lab.stops.${result}`, stopping.length, { steps: formatted(stopping, "or") })]
      : [];
  });
}

/** "1 + 2 + 4 = 7 units". @param {Drawing} drawing @param {Catalogue} catalogue */
export function ladder({ steps }, catalogue) {
  const stakes = steps.map((step) => unitsOf(step, catalogue));
  const [units, terms] = [stakes.reduce((total, each) => total + each, 0), stakes.map((each) => count(each))];
  if (terms.length > 5) terms.splice(3, terms.length - 4, "…");
  const total = plural("lab.units", units);
  return { units, text: terms.length > 1 ? `${terms.join(" + ")} = ${total}` : total };
}
