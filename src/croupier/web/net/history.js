/** Reads a history of rounds and notices, which the server sends a page at a time, newest first. */

/** @import { History, Play } from "../protocol.js" */
/** @import { Room } from "./room.js" */

/**
 * The newest entries, until there are `enough` or no more.
 * @param {Room} room
 * @param {(plays: Play[]) => unknown} enough
 * @param {{ guest?: string, limit?: number, totals?: boolean }} [options] The dealer or the host may name a `guest`.
 * `totals` asks for the sums over the whole history, however much of it is read.
 * @returns {Promise<History>}
 */
export async function readHistory(room, enough, { guest, limit = 500, totals = false } = {}) {
  const query = `/history?notices=true&limit=${limit}${guest ? `&guest=${guest}` : ""}`;
  /** @type {History} */
  let history = await room.request(`${query}&totals=${totals}`);
  while (history.more && !enough(history.plays)) {
    /** @type {History} */
    const older = await room.request(`${query}&before=${history.plays[history.plays.length - 1].seq}`);
    history = { ...history, plays: [...history.plays, ...older.plays], more: older.more };
  }
  return history;
}

/** The guest's latest entry that is wanted. @param {Room} room @param {(play: Play) => unknown} wanted */
export async function findPlay(room, wanted) {
  return (await readHistory(room, (plays) => plays.some(wanted), { limit: 100 })).plays.find(wanted);
}
