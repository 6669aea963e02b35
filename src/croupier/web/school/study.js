/** What is being studied, its address, and the requests for its questions. `answers.d.ts` is generated from the server. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Card, DrillRound, Paper, Part, Shift, Syllabus } from "./answers.js" */
/** @import { Sitting } from "./progress.js" */
/** @import { QrCode } from "../ui/qr.js" */

import { language } from "../core/text.js";
import { request } from "../net/http.js";

/** @typedef {Part["answer"]} Answer */
/** A house's syllabus, with the level and the cloth that the trainee has chosen. @typedef {Syllabus & { level: number, layout: HouseView["layout"] }} Study */
/** @typedef {Card["drill"] | "table"} Subject */
/** @typedef {{ drill: DrillRound, test: Paper, "test/link": QrCode, shift: Shift }} Papers */

export const LEVELS = [1, 2, 3];

/**
 * @param {string} page
 * @param {{ house: { name: string }, level: number }} study
 * @param {{ seed?: number, sitting?: number, drill?: string }} [more] A `sitting` is named by the time at which it began.
 */
export function schoolAddress(page, { house, level }, more = {}) {
  const settings = Object.entries({ school: page, house: house.name, level, ...more });
  const given = settings.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `#${new URLSearchParams(given)}`;
}

/** The address at which a kept sitting goes on, or shows its result. @param {Sitting} sitting */
export function sittingAddress({ kind, house, level, seed, began }) {
  return schoolAddress(kind, { house: { name: house }, level }, { seed, sitting: began });
}

/** A seed that is short enough to be read out to a class. */
export function newSeed() {
  return Math.floor(Math.random() * 1_000_000);
}

/**
 * @template {keyof Papers} Kind
 * @param {Kind} kind @param {Study} study @param {number} seed @param {string[][]} [more]
 * @returns {Promise<Papers[Kind]>}
 */
export function fetchPaper(kind, { house, level }, seed, more = []) {
  const query = new URLSearchParams({ house: house.name, level: String(level), seed: String(seed), language });
  for (const [name, value] of more) query.append(name, value);
  return request(`/web/school/${kind}?${query}`);
}

/** It starts on the house's own cloth. @param {string} name @param {number} level @returns {Promise<Study>} */
export async function fetchStudy(name, level) {
  /** @type {Syllabus} */
  const syllabus = await request(`/web/school/house?${new URLSearchParams({ house: name, language })}`);
  return { ...syllabus, level, layout: syllabus.house.layout };
}
