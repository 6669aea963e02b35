/** What this browser has noted of each drawn round. The notes outlive a reload, and every later version reads them. */

import { recall, remember } from "../core/storage.js";

const KEPT = 100;

/**
 * A round is `awaited` until its result is seen. One that is `late` adds up, but was first seen too late to prove
 * anything. The others are faults: the commitment was swapped, or the seed, the number or the lucky numbers do not
 * follow from it.
 * @typedef {"awaited" | "holds" | "late" | "swapped" | "wrong-seed" | "wrong-number" | "wrong-lucky"} Verdict
 */
/** A round that is played again after a restore is another. @typedef {{ room: string, table: string, round: number, restores?: number }} Round */
/**
 * @typedef {object} Findings
 * @property {string} commitment As first seen.
 * @property {boolean} early Whether that was while bets were open, and before the guest's own.
 * @property {Verdict} verdict
 * @property {string[]} [wheel] Its pockets, until the round is judged.
 * @property {"also-lucky" | "only-lucky"} [covers] Whether the seed gives lucky numbers too, or at a real wheel only those.
 * @property {import("../protocol.js").LuckyRulesView} [lucky] How they are drawn, until the round is judged.
 * @property {string} [seed]
 * @property {string} [pocket] The number that was paid.
 */
/** @typedef {Round & Findings} Note */

/** @param {Note} note */
export function isFault({ verdict }) {
  return ["swapped", "wrong-seed", "wrong-number", "wrong-lucky"].includes(verdict);
}

/** Newest first. @param {string} room */
export function notesOf(room) {
  return load().filter((note) => note.room === room);
}

/** @param {Round} round */
export function noteOf(round) {
  return load().find((note) => same(note, round));
}

/** Add a note, or replace that of the same round. @param {Note} note */
export function keep(note) {
  const notes = load();
  const known = notes.some((each) => same(each, note));
  store(known ? notes.map((each) => (same(each, note) ? note : each)) : [note, ...notes]);
  return note;
}

/** @param {Round} round */
export function forget(round) {
  store(load().filter((note) => !same(note, round)));
}

/** @param {Round} one @param {Round} other */
function same(one, other) {
  return (
    one.room === other.room && one.table === other.table && one.round === other.round && one.restores === other.restores
  );
}

function load() {
  return recall("draws", { version: 1, notes: /** @type {Note[]} */ ([]) }).notes;
}

/** @param {Note[]} notes */
function store(notes) {
  remember("draws", { version: 1, notes: notes.filter((note, age) => age < KEPT || isFault(note)) });
}
