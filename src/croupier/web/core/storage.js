/** What this browser remembers. */

/** @import { You } from "../protocol.js" */

import { request } from "../net/http.js";

/**
 * All that is kept, each as JSON under "croupier." and its key. Every later page must read these forms, so a list
 * carries a version, and a setting that needs another form takes another key.
 * @typedef {object} Kept
 * @property {{ version: 1, rooms: KnownRoom[] }} rooms
 * @property {{ version: 1 }} favourites See insight/favourites.js.
 * @property {{ version: 1 }} draws See insight/notes.js.
 * @property {{ version: 1 }} lab See lab/storage.js.
 * @property {{ version: 1 }} school See school/progress.js.
 * @property {"due" | "seen"} guide The picture of the bets, which is offered on first joining a room.
 * @property {boolean} reactions Whether friends' reactions are shown.
 * @property {string} key The server's key, which opens rooms.
 * @property {string} name The name last given at a room's door.
 * @property {number} chip The value chip in the hand, in cents.
 * @property {number} neighbours How many a side the racetrack bets.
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

/** With several tokens for a room, the first of these is the way in. @type {Role[]} */
export const ROLES = ["guest", "host", "dealer", "cashier", "television"];

const SEATS = "/web/seats";

/** Stands in where the browser forbids storage or has filled it. @type {Map<string, string>} */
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

/** The latest visited comes first. */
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
  keepRooms([{ room, tokens: {}, ...knownRoom(room), ...news, visited: Date.now() }, ...roomsBut(room)]);
}

/**
 * @param {string} room
 * @param {Role} role
 * @param {string} token
 */
export function keepToken(room, role, token) {
  const another = role === "guest" && tokensOf(room).guest !== token;
  noteRoom(room, { tokens: { ...tokensOf(room), [role]: token }, ...(another ? { told: undefined } : {}) });
}

/** Have the server keep a room's tokens in cookies too, which outlive this storage. @param {string} room */
export function keepInCookies(room) {
  for (const token of Object.values(tokensOf(room))) request(`${SEATS}/${room}`, { token, body: {} }).catch(() => {});
}

/** Take the seats back from those cookies, if the browser has cleared its storage. */
export async function recoverRooms() {
  if (recall("rooms", null)) return;
  /** @type {[string, Role, string][]} */
  const seats = await request(SEATS).catch(() => []);
  for (const [room, role, token] of seats) keepToken(room, role, token);
}

/**
 * Forget a token that the server no longer takes. The room is kept only while it has another, or a reason to tell.
 * @param {string} room
 * @param {string} token
 * @param {string} [reason]
 */
export function dropToken(room, token, reason) {
  const role = ROLES.find((each) => tokensOf(room)[each] === token);
  if (!role) return;
  const { [role]: _, ...tokens } = tokensOf(room);
  if (!reason && !Object.keys(tokens).length) return forgetRoom(room);
  noteRoom(room, { tokens, ended: { ...knownRoom(room)?.ended, [role]: reason } });
  dropCookies(room, [role]);
}

/** @param {string} room */
export function forgetRoom(room) {
  keepRooms(roomsBut(room));
  dropCookies(room, ROLES);
}

/** @param {string} room @param {Role[]} roles */
function dropCookies(room, roles) {
  request(SEATS, { body: { forget: roles.map((role) => `${room}.${role}`) } }).catch(() => {});
}

/** @param {string} room */
function roomsBut(room) {
  return knownRooms().filter((each) => each.room !== room);
}

/** @param {KnownRoom[]} rooms */
function keepRooms(rooms) {
  remember("rooms", { version: 1, rooms });
}
