/** The page's data in `localStorage`: preferences, and the rooms that this browser has tokens for. */

/** @import { You } from "../protocol.js" */

/**
 * Every stored item. Each is JSON, under its key with the prefix "croupier.". Later releases must be able to read them,
 * so a structured item has a version, and a simple setting that changes its format gets a new key.
 * @typedef {object} Kept
 * @property {{ version: 1, rooms: KnownRoom[] }} rooms
 * @property {{ version: 1 }} favourites See insight/favourites.js.
 * @property {{ version: 1 }} draws See insight/notes.js.
 * @property {{ version: 2 }} lab See lab/storage.js.
 * @property {{ version: 1 }} following See follow/kept.js.
 * @property {{ version: 1 }} school See school/progress.js.
 * @property {"due" | "seen"} guide The picture of the bets, which is offered on first joining a room.
 * @property {string[]} seated The latest rooms in which this browser has had a guest's seat.
 * @property {boolean} reactions Whether friends' reactions are shown.
 * @property {string} key The server's key, which opens rooms.
 * @property {string} name The name last given at a room's door.
 * @property {number} chip The value chip in the hand, in cents.
 * @property {number} neighbours How many a side the racetrack bets.
 * @property {string} language The page's language, if the reader has picked another than the browser's.
 * @property {boolean} quick
 * @property {boolean} muted
 * @property {"en" | "fr"} cloth The words on the cloth.
 * @property {"american" | "french"} layout The cloth.
 * @property {"truth" | "counts"} overlay What is painted on the numbers.
 * @property {"recent" | "all"} span The spins that the statistics count.
 */

/** @typedef {You["role"]} Role */
/**
 * @typedef {object} KnownRoom
 * @property {string} room
 * @property {Partial<Record<Role, string>>} tokens
 * @property {number} visited
 * @property {string} [title] What the front page calls it.
 * @property {string} [worth] What the guest had when last seen.
 * @property {string} [solo] The house, if the room was opened by pressing it on the front page.
 * @property {[restores: number, notice: number]} [told] The last notice that the guest was shown.
 * @property {Partial<Record<Role, string>>} [ended] Why a role's link no longer works.
 */

/** A browser with several tokens for a room opens it in the first of these roles that it has. @type {Role[]} */
export const ROLES = ["guest", "host", "dealer", "cashier", "television"];

const MOST_SEATED = 50;

/** Holds values for this visit if storage is forbidden or full. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {keyof Kept} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`croupier.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {keyof Kept} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`croupier.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** The rooms that this browser knows, with the latest visited first. */
export function knownRooms() {
  return recall("rooms", /** @type {Partial<Kept["rooms"]>} */ ({})).rooms ?? [];
}

/** @param {KnownRoom["tokens"]} tokens */
export function firstRole(tokens) {
  return ROLES.find((role) => tokens[role]) ?? "guest";
}

/** @param {string} room */
export function knownRoom(room) {
  return knownRooms().find((each) => each.room === room);
}

/** @param {string} room */
export function tokensOf(room) {
  return knownRoom(room)?.tokens ?? {};
}

/**
 * @param {string} room
 * @param {Partial<KnownRoom>} news
 */
export function noteRoom(room, news) {
  keepRooms([{ room, tokens: {}, ...knownRoom(room), visited: Date.now(), ...news }, ...roomsBut(room)]);
}

/**
 * @param {string} room
 * @param {Role} role
 * @param {string} token
 */
export function keepToken(room, role, token) {
  if (role === "guest" && !hasSatIn(room)) remember("seated", [room, ...recall("seated", [])].slice(0, MOST_SEATED));
  const another = role === "guest" && tokensOf(room).guest !== token;
  noteRoom(room, { tokens: { ...tokensOf(room), [role]: token }, ...(another ? { told: undefined } : {}) });
}

/** Remove a room from the list. `net/kept-rooms.js` also removes its cookie. @param {string} room */
export function unlistRoom(room) {
  keepRooms(roomsBut(room));
}

/** Whether this browser has had a guest's seat in a room, even one that it has since lost or forgotten. @param {string} room */
export function hasSatIn(room) {
  return recall("seated", /** @type {string[]} */ ([])).includes(room);
}

/** @param {string} room */
function roomsBut(room) {
  return knownRooms().filter((each) => each.room !== room);
}

/** @param {KnownRoom[]} rooms */
function keepRooms(rooms) {
  remember("rooms", { version: 1, rooms });
}
