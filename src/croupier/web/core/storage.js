/** What this browser remembers: preferences, and the tokens of its rooms. */

/** @import { You } from "../protocol.js" */

/** @typedef {You["role"]} Role */
/**
 * @typedef {object} KnownRoom
 * @property {string} room
 * @property {Partial<Record<Role, string>>} tokens
 * @property {number} visited
 * @property {string} [title] What the front page calls it.
 * @property {string} [worth] What the guest had when last seen.
 */

/** Stands in where the browser forbids storage or has filled it. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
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
 * @param {string} key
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

/** The latest visited comes first. */
export function knownRooms() {
  return recall("rooms", /** @type {KnownRoom[]} */ ([])).sort((a, b) => b.visited - a.visited);
}

/** @param {string} room */
export function tokensOf(room) {
  return knownRooms().find((each) => each.room === room)?.tokens ?? {};
}

/**
 * @param {string} room
 * @param {Partial<KnownRoom>} news
 */
export function noteRoom(room, news) {
  const rooms = knownRooms();
  const noted = { tokens: {}, ...rooms.find((each) => each.room === room), ...news, room, visited: Date.now() };
  remember("rooms", [noted, ...rooms.filter((each) => each.room !== room)]);
}

/**
 * @param {string} room
 * @param {Role} role
 * @param {string} token
 */
export function keepToken(room, role, token) {
  noteRoom(room, { tokens: { ...tokensOf(room), [role]: token } });
}

/**
 * Forget a token that the server no longer takes, and the room with its last one.
 * @param {string} room
 * @param {string} token
 */
export function dropToken(room, token) {
  const tokens = Object.fromEntries(Object.entries(tokensOf(room)).filter(([, each]) => each !== token));
  if (Object.keys(tokens).length) noteRoom(room, { tokens });
  else forgetRoom(room);
}

/** @param {string} room */
export function forgetRoom(room) {
  remember(
    "rooms",
    knownRooms().filter((each) => each.room !== room),
  );
}
