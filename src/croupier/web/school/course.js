/** What is being studied, its address, and the papers that the server sets for it. The types are school/question.py's. */

/** @import { HouseView } from "../protocol.js" */

import { request } from "../net/http.js";

/** @typedef {{ key: string, values: Record<string, string | number> }} Wording */
/** With an empty `colour`, it is of value chips. @typedef {{ position: string, stake: number, colour: string, imprisoned: boolean }} Stack */
/** @typedef {{ text: Wording, lit: string[] }} Step */
/** @typedef {number | string | string[] | Record<string, number>} Answer */
/**
 * @typedef {object} Part
 * @property {Wording} label
 * @property {"chips" | "amount" | "choice" | "pockets" | "layout" | "dolly" | "sweep" | "throw"} form
 * @property {Answer} answer
 * @property {Record<string, Wording | null>} options
 * @property {string | null} language
 * @property {Record<string, Wording>} pitfalls
 * @property {string[]} lit
 * @property {number[]} rack
 */
/**
 * @typedef {object} Throw
 * @property {"clockwise" | "counter-clockwise"} direction
 * @property {string} last
 * @property {string} pocket
 * @property {number} closing
 * @property {Wording | null} incident
 * @property {string | null} mishap
 */
/**
 * @typedef {object} Question
 * @property {Wording} prompt
 * @property {Part[]} parts
 * @property {Step[]} steps
 * @property {number} par
 * @property {"picture" | "cloth" | "wheel" | "number" | "arc"} scene
 * @property {string | null} pocket
 * @property {number} chip
 * @property {Stack[]} stacks
 * @property {Stack[]} revealed
 * @property {string | null} colour
 * @property {Record<string, string>} maximums
 * @property {Throw | null} throw
 */
/** @typedef {{ drill: string, number: number, question: Question }} Card */
/** @typedef {{ method: Wording, examples: Step[], facts: Wording[] }} Primer */
/** @typedef {{ house: HouseView, drills: string[], primers: Record<string, Primer>, level: number, layout: HouseView["layout"] }} Course */

export const LEVELS = [1, 2, 3];

/** @param {string} page @param {Course} course @param {number} [seed] */
export function schoolAddress(page, { house, level }, seed) {
  const settings = { school: page, house: house.name, level: String(level) };
  return `#${new URLSearchParams(seed === undefined ? settings : { ...settings, seed: String(seed) })}`;
}

/** Short enough to be read out to a class. */
export function newSeed() {
  return Math.floor(Math.random() * 1_000_000);
}

/** @param {"drill" | "test" | "test/link" | "shift"} kind @param {Course} course @param {number} seed @param {string[][]} [more] */
export function fetchPaper(kind, { house, level }, seed, more = []) {
  const query = new URLSearchParams([["house", house.name], ["level", String(level)], ["seed", String(seed)], ...more]);
  return request(`/web/school/${kind}?${query}`);
}

/** On the house's own cloth. @param {string} name @param {number} level @returns {Promise<Course>} */
export async function fetchCourse(name, level) {
  const { house, drills, primers } = await request(`/web/school/house?${new URLSearchParams({ house: name })}`);
  return { house, drills, primers, level, layout: house.layout };
}
