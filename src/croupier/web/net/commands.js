/**
 * The one way to send a command, for every screen. It owns waiting, locking, sending again and being offline.
 *
 * Nothing is saved up: a command either leaves at once or is refused. One that has left is sent again, under the same
 * id, until it is answered, and until then no other of its kind can leave.
 */

/** @import { Answer, Command } from "../protocol.js" */
/** @import { Link } from "./socket.js" */

import { set } from "../ui/dom.js";
import { DOUBLE_TAP } from "../ui/taps.js";
import { newId, ownRefusal, Refusal, request, worthRepeating } from "./http.js";

/** @template Each, Keys @typedef {Each extends unknown ? Omit<Each, Keys & string> : never} Without */
/** A command, as the server's schema has it, before it has an id. @typedef {Without<Command, "id">} Order */
/** Enough of one to tell its kind. @typedef {{ type: Order["type"] } & Partial<Record<typeof SUBJECTS[number], unknown>>} Kind */
/** `id` lets two tabs give one command between them. `token` is another role's. @typedef {{ id?: string, token?: string }} Sending */

const SUBJECTS = /** @type {const} */ (["table", "guest", "position", "link", "role"]);
/** Every press of these counts. @type {Order["type"][]} */
const REPEATABLE = ["bet", "take_back", "move", "undo", "double"];
/** After so many milliseconds with no answer, the connection is not trusted with anything more. */
const PATIENCE = 2500;

export class Commands {
  /** By id. @type {Map<string, { key: string, overdue: boolean }>} */
  #waiting = new Map();
  #latest = { text: "", at: 0 };
  #link;
  #path;
  #changed;

  /** @param {Link} link @param {string} path The room's. @param {() => void} changed */
  constructor(link, path, changed) {
    this.#link = link;
    this.#path = path;
    this.#changed = changed;
  }

  get offline() {
    return !this.#link.live || [...this.#waiting.values()].some(({ overdue }) => overdue);
  }

  /** @param {Kind} kind */
  awaits(kind) {
    return this.#awaited(keyOf(kind)).length > 0;
  }

  /**
   * By the time that it is answered, the view shows it. Throws a Refusal.
   * @param {Order} order @param {Sending} [sending]
   * @returns {Promise<Answer>}
   */
  async send(order, { id = newId(), token } = {}) {
    const [key, text] = [keyOf(order), JSON.stringify(order)];
    if (!REPEATABLE.includes(order.type)) {
      if (this.#latest.text === text && performance.now() - this.#latest.at < DOUBLE_TAP) throw ownRefusal("repeated");
      if (this.awaits(order)) throw ownRefusal("waiting");
    }
    if (this.offline) throw ownRefusal("offline");
    const entry = { key, overdue: false };
    const timer = setTimeout(() => {
      entry.overdue = true;
      this.show();
    }, PATIENCE);
    this.#latest = { text, at: performance.now() };
    this.#waiting.set(id, entry);
    this.show();
    try {
      return await (token ? this.#post({ ...order, id }, token) : this.#link.send({ ...order, id }));
    } catch (error) {
      this.#latest = { text: "", at: 0 };
      throw error;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
      this.show();
    }
  }

  /** Send no more those of a kind that have had no answer. They may have arrived all the same. @param {Kind} kind */
  recall(kind) {
    for (const id of this.#awaited(keyOf(kind))) this.#link.recall(id);
  }

  /**
   * The attributes of a control that gives a kind of command. They are kept true wherever it is, in a sheet that was
   * opened again too. It is dimmed but never `disabled`, so that it keeps the focus, and a press can be told why not.
   * @param {Kind} kind @param {boolean} [possible] Whether it has anything to act on.
   */
  control(kind, possible = true) {
    const own = { "data-sends": keyOf(kind), "data-idle": !possible, "data-repeats": REPEATABLE.includes(kind.type) };
    return { ...own, ...this.#state(keyOf(kind), !possible, own["data-repeats"]) };
  }

  /** Bring every control up to date. */
  show() {
    for (const each of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-sends]")))
      set(each, this.#state(each.dataset.sends ?? "", "idle" in each.dataset, "repeats" in each.dataset));
    this.#changed();
  }

  /** @param {string} key @param {boolean} idle @param {boolean} repeats */
  #state(key, idle, repeats) {
    const waiting = this.#awaited(key).length > 0;
    return { "aria-busy": waiting, "aria-disabled": idle || this.offline || (waiting && !repeats) };
  }

  /** @param {string} key */
  #awaited(key) {
    return [...this.#waiting].filter(([, each]) => each.key === key).map(([id]) => id);
  }

  /** @param {Command} body @param {string} token @returns {Promise<Answer>} */
  async #post(body, token) {
    for (;;)
      try {
        return await request(`${this.#path}/commands`, { token, body });
      } catch (error) {
        if (!(error instanceof Refusal && worthRepeating(error.status)) || this.#link.closed) throw error;
      }
  }
}

/** @param {Kind} kind */
function keyOf(kind) {
  return [kind.type, ...SUBJECTS.map((name) => kind[name] ?? "")].join(" ");
}
