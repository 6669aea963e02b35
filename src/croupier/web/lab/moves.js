/** The moves and conditions of a drawn system, and what can be told about a system from them. */

/** @import { DrawnSteps, MovePart, Step, StepCondition } from "./answers.js" */

export const RESULTS = /** @type {const} */ (["won", "lost", "even"]);
/** The conditions that compare something with a number. */
export const NUMBERED = ["up", "down", "level"];
/** The parts whose number is that of a step. */
export const TO_A_STEP = ["step", "restart"];

/** A move of one part. @param {string} word @returns {MovePart[]} */
export function moveOf(word, number = 0) {
  return [{ word, number }];
}

/** Whether a move is this word and nothing else. @param {MovePart[]} move @param {string} word */
export function isOnly(move, word) {
  return move.length === 1 && move[0].word === word;
}

/** @param {MovePart} part */
export function changesTheBet({ word }) {
  return ["add", "multiply", "drop winners"].includes(word);
}

/** Every move of a step's own. @param {Step} step */
function movesOf(step) {
  return [...step.rules.map(({ move }) => move), ...RESULTS.map((result) => step[result])];
}

/** Every part of every move. @param {DrawnSteps} drawing */
export function partsIn({ rules, steps }) {
  return [...rules.map(({ move }) => move), ...steps.flatMap(movesOf)].flat();
}

/** @param {DrawnSteps} drawing */
export function conditionsIn({ rules, steps }) {
  return [...rules, ...steps.flatMap((step) => step.rules)].flatMap(({ conditions }) => conditions);
}

/** Whether any move changes the level. @param {DrawnSteps} drawing */
export function hasLevels(drawing) {
  return partsIn(drawing).some(({ word }) => word === "add" || word === "multiply");
}

/** Whether the level is simply the units on each bet, so that a player would say "add a unit". @param {DrawnSteps} drawing */
export function levelIsUnits({ steps }) {
  return steps.every(({ bets, per_level }) => !per_level && bets.every(({ units }) => units === 1));
}

/** Whether a step never bets, at any level. @param {Step} step */
export function onlyWatches({ bets, watches, per_level }) {
  return watches && !bets.length && !per_level?.length;
}

/** The indexes of the steps that some chain of moves leads to from the first. @param {DrawnSteps} drawing */
export function reachedSteps({ rules, steps }) {
  /** @param {number} at @param {MovePart} part */
  const onward = (at, { word, number }) => {
    if (TO_A_STEP.includes(word)) return number - 1;
    return { first: 0, next: (at + 1) % steps.length, back: Math.max(at - 1, 0) }[word] ?? at;
  };
  const reached = new Set([0]);
  // A set's iterator also visits what is added along the way.
  for (const from of reached)
    for (const move of [...rules.map((rule) => rule.move), ...movesOf(steps[from])])
      if (!move.some(({ word }) => word === "stop")) reached.add(move.reduce(onward, from));
  return reached;
}

/** A move as a steps file writes it, such as "next, level +1". @param {MovePart[]} move */
export function writtenMove(move) {
  const parts = move.map(({ word, number }) => {
    if (word === "step") return String(number);
    if (word === "restart" && number > 1) return `restart at ${number}`;
    if (word === "add") return `level ${number < 0 ? "" : "+"}${number}`;
    return word === "multiply" ? `level *${number}` : word;
  });
  return parts.join(", ");
}

/** A condition as a steps file writes it, such as "not up 20". @param {StepCondition} condition */
export function writtenCondition({ word, negated, number, bets }) {
  // A comma could join the next number to a bet such as "final 1", and a semicolon never does.
  const rest = NUMBERED.includes(word) ? String(number) : bets.join("; ");
  return [negated && "not", word, rest].filter(Boolean).join(" ");
}
