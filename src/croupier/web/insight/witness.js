/** Notes each round's commitment while bets are open, and holds the result to it. The notes outlive a reload. */

/** @import { Seat } from "../player/seat.js" */

import { recall, remember } from "../core/storage.js";
import { commitmentOf, pocketOf } from "./draw.js";
import { standing, total } from "./slips.js";

const KEPT = 100;

/**
 * A round is `awaited` until its result is seen. One that is `late` adds up, but was first seen too late to prove anything.
 * The last three are faults: the commitment was `swapped`, or the `seed` or the `number` does not follow.
 * @typedef {"awaited" | "holds" | "late" | "swapped" | "seed" | "number"} Verdict
 */
/**
 * @typedef {object} Note
 * @property {string} room
 * @property {string} table
 * @property {number} round
 * @property {string} commitment As first seen.
 * @property {boolean} early Whether that was while bets were open, and before the guest's own.
 * @property {Verdict} verdict
 * @property {string} [wheel] Its pockets, until the round is judged.
 * @property {string} [seed]
 * @property {string} [pocket] The number that was paid.
 */

/** @param {Note} note */
export function isFault({ verdict }) {
  return verdict === "swapped" || verdict === "seed" || verdict === "number";
}

function everyNote() {
  return recall("draws", { version: 1, notes: /** @type {Note[]} */ ([]) }).notes;
}

/** Newest first. @param {string} room */
export function notesOf(room) {
  return everyNote().filter((note) => note.room === room);
}

/** @param {Pick<Note, "room" | "table" | "round">} one */
function sameRound({ room, table, round }) {
  return (/** @type {Note} */ note) => note.room === room && note.table === table && note.round === round;
}

/** @param {Note} note */
function keep(note) {
  const notes = everyNote();
  const nth = notes.findIndex(sameRound(note));
  notes.splice(Math.max(nth, 0), nth < 0 ? 0 : 1, note);
  remember("draws", { version: 1, notes: notes.filter((each, age) => age < KEPT || isFault(each)) });
  return note;
}

/** Drop the note of a round that the guest never played. @param {Note} note */
export function forget(note) {
  remember("draws", { version: 1, notes: everyNote().filter((each) => !sameRound(note)(each)) });
}

/** Judge an awaited round. @param {Note} note @param {string} seed @param {string} pocket The number that was paid. */
export function judge({ wheel = "", ...note }, seed, pocket) {
  /** @type {Verdict} */
  let verdict = note.early ? "holds" : "late";
  if (commitmentOf(seed) !== note.commitment) verdict = "seed";
  else if (pocketOf(seed, wheel.split(" ")) !== pocket) verdict = "number";
  return keep({ ...note, seed, pocket, verdict });
}

/** @param {Seat} seat @param {() => void} alarm */
export function witness(seat, alarm) {
  if (seat.table.pace === "live") return;
  const wheel = seat.house.pockets.map(({ pocket }) => pocket).join(" ");
  let seen = "";
  let staked = false;
  seat.follow(() => {
    staked = total(standing(seat)) > 0;
    const { id: table, round, draw, result } = seat.table;
    const commitment = seat.table.commitment ?? "";
    const paid = result?.round === round ? result.pocket : undefined;
    const now = `${round} ${commitment} ${paid}`;
    if (now === seen) return;
    seen = now;
    const place = { room: seat.room.id, table, round };
    /** @type {Note} */
    let note =
      everyNote().find(sameRound(place)) ??
      keep({ ...place, commitment, early: seat.open && !staked, verdict: "awaited", wheel });
    if (note.verdict !== "awaited") return;
    if (commitment !== note.commitment) note = keep({ ...note, verdict: "swapped" });
    else if (paid !== undefined) note = judge(note, draw?.seed ?? "", paid);
    if (isFault(note)) alarm();
  });
  // A round that the guest leaves with nothing in it has not been missed.
  seat.signal.addEventListener("abort", () => {
    const note = everyNote().find(sameRound({ room: seat.room.id, table: seat.table.id, round: seat.table.round }));
    if (note?.verdict === "awaited" && !staked) forget(note);
  });
}
