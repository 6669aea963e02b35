/** What this browser remembers of the school. Every later release must be able to read this form. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Card, Question } from "./answers.js" */
/** @import { Answer, Study } from "./study.js" */
/** @import { Attempt } from "./marking.js" */

import { recall, remember } from "../core/storage.js";

/**
 * One round of a drill, one test or one shift, known by when it began. `time` is the median for an answer, and `par`
 * that of its questions, both in milliseconds.
 * @typedef {{ began: number, kind: string, house: string, level: number, asked: number, right: number, time: number, par: number }} Result
 */
/** A question that comes back until it has been answered well `owed` times more. @typedef {{ drill: string, house: string, level: number, number: number, owed: number }} WeakCard */
/**
 * A test, a shift or a round of a drill, as far as it has been answered. Another version of Croupier may set other
 * questions for its seed, so it has the `key` of those that it was asked.
 * @typedef {object} Sitting
 * @property {string} kind "test", "table" or a drill.
 * @property {string} house
 * @property {number} level
 * @property {number} seed
 * @property {Answer[]} key
 * @property {number} began
 * @property {number} latest When the last answer was given.
 * @property {Omit<Attempt, "question">[]} answers
 * @property {number[]} [again] Of a drill: the cards that were mixed in.
 * @property {number} [ended] When a test was left, or a shift was finished.
 * @property {number} [deadline] When a test's time runs out.
 * @property {number} [par] The median par of a test's questions, in milliseconds.
 * @property {string} [name] Who sat the test.
 */
/**
 * @typedef {object} Progress
 * @property {1} version
 * @property {{ house?: string, level?: number, layout?: HouseView["layout"] }} settings
 * @property {Result[]} results The oldest first.
 * @property {WeakCard[]} weak The longest unseen first.
 * @property {Sitting[]} sittings Of each kind, the oldest first.
 */

const MOST_RESULTS = 1000;
const MOST_WEAK = 500;
/** Several classes may share one computer. */
export const MOST_TESTS = 200;
const MOST_UNFINISHED = 10;
const OWED = { missed: 2, slow: 1 };

/** It is read afresh for every change, so that two tabs lose nothing of each other's. @returns {Progress} */
export function progress() {
  return { version: 1, settings: {}, results: [], weak: [], sittings: [], ...recall("school", {}) };
}

/** @param {Partial<Progress>} change */
function keep(change) {
  remember("school", { ...progress(), ...change });
}

/** @param {Progress["settings"]} settings */
export function keepSettings(settings) {
  keep({ settings: { ...progress().settings, ...settings } });
}

export function forgetProgress() {
  keep({ results: [], weak: [], sittings: [] });
}

/** @param {Attempt} attempt */
export function isSlow({ question, time }) {
  return question.par > 0 && time > 1000 * question.par;
}

/** @param {Study} study @param {Card} card @param {Attempt} attempt */
export function noteCard({ house, level }, { drill, number }, attempt) {
  const { weak } = progress();
  const known = weak.find((each) => each.number === number && isOf(each, drill, house.name, level));
  const before = known?.owed ?? 0;
  const owed = attempt.right ? (isSlow(attempt) ? Math.max(before, OWED.slow) : before - 1) : OWED.missed;
  const last = owed > 0 ? [{ drill, house: house.name, level, number, owed }] : [];
  keep({ weak: [...weak.filter((each) => each !== known), ...last].slice(-MOST_WEAK) });
}

/** @param {Study} study @param {string} drill */
export function weakCards({ house, level }, drill) {
  return progress().weak.filter((each) => isOf(each, drill, house.name, level));
}

/** @param {WeakCard} card @param {string} drill @param {string} house @param {number} level */
function isOf(card, drill, house, level) {
  return card.drill === drill && card.house === house && card.level === level;
}

/**
 * Keep a sitting's result, in place of what was kept of it so far.
 * @param {Sitting} sitting @param {Attempt[]} attempts
 */
export function noteResult(sitting, attempts) {
  keepResult(sitting, attempts, attempts.length, parOf(attempts.map(({ question }) => question)));
}

/** Give a result to every test that is over and has none, such as one whose time ran out while its page was closed. */
export function noteEndedTests() {
  const { sittings, results } = progress();
  const noted = new Set(results.map(({ began }) => began));
  for (const sitting of sittings)
    if (sitting.kind === "test" && !isRunning(sitting) && !noted.has(sitting.began))
      keepResult(sitting, sitting.answers, sitting.key.length, sitting.par ?? 0);
}

/** @param {Sitting} sitting @param {Sitting["answers"]} answers @param {number} asked @param {number} par */
function keepResult({ began, kind, house, level }, answers, asked, par) {
  const answered = answers.filter(({ given }) => given.length);
  const times = (answered.length ? answered : answers).map(({ time }) => time);
  const right = answers.filter((answer) => answer.right).length;
  const result = { began, kind, house, level, asked, right, time: times.length ? Math.round(median(times)) : 0, par };
  const results = [...progress().results.filter((each) => each.began !== began), result];
  keep({ results: results.sort((a, b) => a.began - b.began).slice(-MOST_RESULTS) });
}

/** In milliseconds. @param {Question[]} questions */
export function parOf(questions) {
  return 1000 * median(questions.map(({ par }) => par));
}

/** The milliseconds that a test has left. @param {Sitting} sitting */
export function timeLeft({ deadline = 0 }) {
  return deadline - Date.now();
}

/** Whether a test still takes answers. @param {Sitting} sitting */
export function isRunning(sitting) {
  return !sitting.ended && sitting.answers.length < sitting.key.length && timeLeft(sitting) > 0;
}

/** Every test that is kept, at any house and level. The latest comes first. */
export function tests() {
  return progress()
    .sittings.filter(({ kind }) => kind === "test")
    .sort((a, b) => b.began - a.began);
}

/** A sitting as it is stored now, which another tab may have changed. @param {string} kind @param {number | undefined} began */
export function keptSitting(kind, began) {
  return progress().sittings.find((each) => each.kind === kind && each.began === began);
}

/** @param {Study} study @param {string} subject */
export function isNewTo({ house }, subject) {
  return !progress().results.some((each) => each.kind === subject && each.house === house.name);
}

/** The rounds or shifts that are under way. The latest comes first. @param {Study} study @param {string} kind */
export function unfinished({ house, level }, kind) {
  return progress()
    .sittings.filter((each) => each.kind === kind && each.house === house.name && each.level === level && !each.ended)
    .reverse();
}

/** @param {Study} study @param {string} kind @param {number} seed @param {Question[]} questions @returns {Sitting} */
export function newSitting({ house, level }, kind, seed, questions) {
  const began = Date.now();
  return { kind, house: house.name, level, seed, key: keyOf(questions), began, latest: began, answers: [] };
}

/** Practice never pushes a test's result out. @param {Sitting} sitting */
export function keepSitting(sitting) {
  const all = [...sittingsBut(sitting), sitting];
  const [tests, others] = [true, false].map((isTest) => all.filter(({ kind }) => (kind === "test") === isTest));
  keep({ sittings: [...tests.slice(-MOST_TESTS), ...others.slice(-MOST_UNFINISHED)] });
}

/** @param {Sitting} sitting */
export function dropSitting(sitting) {
  keep({ sittings: sittingsBut(sitting) });
}

/** @param {Sitting} sitting */
function sittingsBut({ kind, began }) {
  return progress().sittings.filter((each) => each.kind !== kind || each.began !== began);
}

/** Whether another tab has moved a sitting on, or ended it. @param {Sitting} sitting */
export function isStale(sitting) {
  const kept = keptSitting(sitting.kind, sitting.began);
  return !kept || Boolean(kept.ended) || kept.answers.length !== sitting.answers.length;
}

/**
 * Add an answer to a sitting, and say whether that was done. A stale tab's answer is dropped, so it overwrites nothing.
 * @param {Sitting} sitting @param {Attempt} attempt
 */
export function noteAnswer(sitting, { given, right, time }) {
  if (isStale(sitting)) return false;
  sitting.answers.push({ given, right, time: Math.round(time) });
  sitting.latest = Date.now();
  keepSitting(sitting);
  return true;
}

/** @param {Sitting} sitting */
export function endSitting({ kind, began }) {
  const kept = keptSitting(kind, began);
  if (kept) keepSitting({ ended: Date.now(), ...kept });
}

/** What has no answer counts as wrong. @param {Sitting} sitting @param {Question[]} questions @returns {Attempt[]} */
export function attemptsAt({ answers }, questions) {
  return questions.map((question, nth) => ({ question, ...(answers[nth] ?? { given: [], right: false, time: 0 }) }));
}

/** Whether these are the questions that a sitting was asked. @param {Sitting} sitting @param {Question[]} questions */
export function wasAsked({ key }, questions) {
  return JSON.stringify(key) === JSON.stringify(keyOf(questions));
}

/** @param {Question[]} questions */
function keyOf(questions) {
  return questions.map(({ parts }) => parts[0].answer);
}

/** At any house. @param {string} kind @param {number} level */
export function resultsOf(kind, level) {
  return progress().results.filter((each) => each.kind === kind && each.level === level);
}

/** Times are compared by their median, which one question left open over lunch does not spoil. @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
