/**
 * Sends commands for every screen, and knows which of them are still waiting for an answer.
 *
 * Commands are never queued while the connection is down: each either leaves at once or is refused. One that has left
 * is sent again after a reconnection, under the same id (an idempotency key), until the server answers it.
 *
 * Every command carries an expiry by the server's clock, `LIFETIME` after the press. Suppose that the network stalls for
 * half a minute just as Spin is pressed. If the command had got through, the server repeats its first answer. If it
 * had not, the server refuses it as expired, so nothing happens long after the player has stopped expecting it.
 */

/** @import { Answer, Command } from "../protocol.js" */
/** @import { Link } from "./socket.js" */

import { newId, ownRefusal, Refusal, request, worthRepeating } from "./http.js";

/** @template Each, Keys @typedef {Each extends unknown ? Omit<Each, Keys & string> : never} Without */
/** A command before it has been given an id. @typedef {Without<Command, "id">} Order */
/**
 * A command's type and what it acts on. Two commands of one kind cannot wait at the same time, unless they are repeatable.
 * @typedef {{ type: Order["type"] } & Partial<Record<typeof SUBJECTS[number], unknown>>} Kind
 */
/**
 * @typedef {object} Sending
 * @property {string} [id] Two tabs that use the same id have the command carried out once between them.
 * @property {string} [token] Sends it with another role's token, over HTTP.
 * @property {Press} [press] The press that it belongs to, if that came earlier. It then expires with that press.
 */

/** Milliseconds within which a second tap is the other half of a double tap. */
export const DOUBLE_TAP = 400;
/** Milliseconds after a press at which its commands expire. */
const LIFETIME = 5000;
/** After this many milliseconds with no answer, the connection counts as down. */
const PATIENCE = 2500;

const SUBJECTS = /** @type {const} */ (["table", "guest", "position", "link", "role"]);
/** Quick presses of these all count. @type {Order["type"][]} */
const REPEATABLE = ["bet", "take_back", "move", "undo", "double"];

/** The moment at which somebody pressed a control. */
export class Press {
  #wall = Date.now();
  #monotonic = performance.now();

  /** Milliseconds until it expires. The monotonic clock may stop while a phone sleeps, so both clocks are asked. */
  get left() {
    return LIFETIME - Math.max(Date.now() - this.#wall, performance.now() - this.#monotonic);
  }
}

/** The commands of one connection to a room. */
export class Commands {
  /** The commands that have no answer yet, by id. @type {Map<string, { key: string, overdue: boolean }>} */
  #waiting = new Map();
  #latest = { text: "", at: 0 };
  #link;
  #room;

  /**
   * @param {Link} link
   * @param {{ path: string, now: () => number, changed: () => void }} room Its address, the server's time, and a
   * function to call whenever a command starts or stops waiting.
   */
  constructor(link, room) {
    this.#link = link;
    this.#room = room;
  }

  get offline() {
    return !this.#link.live || [...this.#waiting.values()].some(({ overdue }) => overdue);
  }

  /** Whether a command of this kind is waiting for its answer. @param {Kind} kind */
  awaits(kind) {
    return this.#awaited(keyOf(kind)).length > 0;
  }

  /**
   * Send a command, and return its answer or throw a Refusal. The room's view shows its effect by then.
   * @param {Order} order @param {Sending} [sending]
   * @returns {Promise<Answer>}
   */
  async send(order, { id = newId(), token, press = new Press() } = {}) {
    const [key, text] = [keyOf(order), JSON.stringify(order)];
    if (!REPEATABLE.includes(order.type)) {
      if (this.#latest.text === text && performance.now() - this.#latest.at < DOUBLE_TAP) throw ownRefusal("repeated");
      if (this.awaits(order)) throw ownRefusal("waiting");
    }
    if (press.left <= 0) throw ownRefusal("dropped");
    if (this.offline) throw ownRefusal("offline");
    const entry = { key, overdue: false };
    const timer = setTimeout(() => {
      entry.overdue = true;
      this.#room.changed();
    }, PATIENCE);
    this.#latest = { text, at: performance.now() };
    this.#waiting.set(id, entry);
    this.#room.changed();
    try {
      return await this.#deliver({ ...order, id }, press, token);
    } catch (error) {
      this.#latest = { text: "", at: 0 };
      throw error;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
      this.#room.changed();
    }
  }

  /** Stop resending the unanswered commands of a kind. The server may already have them. @param {Kind} kind */
  recall(kind) {
    for (const id of this.#awaited(keyOf(kind))) this.#link.recall(id);
  }

  /**
   * The attributes for a control that sends a kind of command. `updateControls` in `ui/controls.js` keeps them current.
   * The control is dimmed but never `disabled`, so that it keeps the focus and a press can be answered with the reason.
   * @param {Kind} kind @param {boolean} [possible] Whether it has anything to act on.
   */
  control(kind, possible = true) {
    const own = { "data-sends": keyOf(kind), "data-idle": !possible, "data-repeats": REPEATABLE.includes(kind.type) };
    return { ...own, ...this.state(keyOf(kind), !possible, own["data-repeats"]) };
  }

  /** The attributes of such a control that change. @param {string} key @param {boolean} idle @param {boolean} repeats */
  state(key, idle, repeats) {
    const waiting = this.#awaited(key).length > 0;
    return { "aria-busy": waiting, "aria-disabled": idle || this.offline || (waiting && !repeats) };
  }

  /** @param {string} key */
  #awaited(key) {
    return [...this.#waiting].filter(([, each]) => each.key === key).map(([id]) => id);
  }

  /** @param {Command} command @param {Press} press @param {string} [token] */
  async #deliver(command, press, token) {
    /** @param {number} serverTime */
    const attempt = (serverTime) => {
      const expiring = { ...command, expires_at: Math.round(serverTime + press.left) };
      return token ? this.#post(expiring, token) : this.#link.send(expiring);
    };
    try {
      return await attempt(this.#room.now());
    } catch (error) {
      // If the press is still young, our estimate of the server's time was behind. The refusal gives the true time.
      if (error instanceof Refusal && error.code === "expired" && press.left > 0) return attempt(error.details.now);
      throw error;
    }
  }

  /** @param {Command} body @param {string} token @returns {Promise<Answer>} */
  async #post(body, token) {
    for (;;)
      try {
        return await request(`${this.#room.path}/commands`, { token, body });
      } catch (error) {
        if (!(error instanceof Refusal && worthRepeating(error.status)) || this.#link.closed) throw error;
      }
  }
}

/** @param {Kind} kind */
function keyOf(kind) {
  return [kind.type, ...SUBJECTS.map((name) => kind[name] ?? "")].join(" ");
}
