/** One token's live view of a room. */

/** @import { Answer, Change, HouseView, NoticeView, Pong, RoomView } from "../protocol.js" */
/** @import { Refusal } from "./http.js" */
/** @import { Status } from "./link.js" */

import { request, respond } from "./http.js";
import { Link } from "./link.js";

const NOTICES_KEPT = 50;

/** @typedef {{ change: RoomView, notice: NoticeView, status: Status }} Events */

export class Room {
  /** Replaced at each change, never altered. Guests and tables that did not change keep their identity. */
  view = /** @type {RoomView} */ (/** @type {unknown} */ (null));
  /** @type {Status} */
  status = "connecting";
  /** Why the link ended. @type {Refusal | undefined} */
  ending;
  #events = new EventTarget();
  #closing = new AbortController();
  /** @type {Map<string, Promise<HouseView>>} */
  #houses = new Map();
  /** The server's clock less ours, as lately seen. @type {number[]} */
  #leads = [];
  #link;

  /**
   * @param {string} id
   * @param {string} token
   */
  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.path = `/api/rooms/${encodeURIComponent(id)}`;
    /** Aborted when the screen is left: hang timers and listeners on it. */
    this.signal = this.#closing.signal;
    this.#link = new Link(id, token, {
      receive: (frame) => this.#receive(frame),
      report: (status, reason) => {
        this.status = status;
        this.ending = reason;
        this.#emit("status", status);
      },
    });
  }

  /** Wait for the first view. Throws a Refusal if the token is no good. @returns {Promise<Room>} */
  opened() {
    return new Promise((resolve, reject) =>
      this.on("status", (status) => {
        if (status === "live") resolve(this);
        if (status === "ended") reject(this.ending);
      }),
    );
  }

  /**
   * Listen until the room is closed, or until the function that is returned is called.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    /** @param {Event} event */
    const heard = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, heard, { signal: this.signal });
    return () => this.#events.removeEventListener(name, heard);
  }

  /**
   * Send a command. By the time that it is answered, the view shows it. Throws a Refusal.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<Answer>}
   */
  send(type, fields = {}) {
    return this.#link.send({ type, ...fields });
  }

  /** JSON from one of the room's routes, such as "/history". @param {string} path */
  request(path) {
    return request(this.path + path, { token: this.token });
  }

  /** @param {string} path */
  respond(path) {
    return respond(this.path + path, { token: this.token });
  }

  /**
   * A table's rules: the same object until they change.
   * @param {{ id: string, house_revision: number }} table
   */
  house({ id, house_revision }) {
    const key = `${id} ${house_revision}`;
    const house = this.#houses.get(key) ?? this.request(`/tables/${encodeURIComponent(id)}/house`);
    this.#houses.set(key, house);
    house.catch(() => this.#houses.delete(key));
    return /** @type {Promise<HouseView>} */ (house);
  }

  /** @param {string | null | undefined} id */
  table(id) {
    return this.view.tables.find((table) => table.id === id);
  }

  /** @param {string | null | undefined} id */
  guest(id) {
    return this.view.guests.find((guest) => guest.id === id);
  }

  /** The server's time. The frame that was least delayed tells it best. */
  now = () => Date.now() + Math.max(...this.#leads);

  close() {
    this.#link.close();
    this.#closing.abort();
  }

  /** @param {RoomView | Change | Pong} frame */
  #receive(frame) {
    this.#leads = [...this.#leads.slice(-7), frame.now - Date.now()];
    if (frame.type === "pong") return;
    const heard = this.view ? (this.view.notices.at(-1)?.id ?? -1) : Number.POSITIVE_INFINITY;
    this.view = frame.type === "view" ? frame : changed(this.view, frame);
    this.#emit("change", this.view);
    for (const notice of frame.notices ?? []) if (notice.id > heard) this.#emit("notice", notice);
  }

  /**
   * @param {keyof Events} name
   * @param {unknown} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/**
 * @param {RoomView} view
 * @param {Change} change
 * @returns {RoomView}
 */
function changed(view, { seq, head, now, settings, guests, tables, closed_tables, notices }) {
  return {
    ...view,
    seq,
    head,
    now,
    settings: settings ?? view.settings,
    guests: merged(view.guests, guests),
    tables: merged(view.tables, tables).filter((table) => !closed_tables?.includes(table.id)),
    notices: notices ? [...view.notices, ...notices].slice(-NOTICES_KEPT) : view.notices,
  };
}

/**
 * @template {{ id: string }} Item
 * @param {Item[]} old
 * @param {Item[] | undefined} fresh
 */
function merged(old, fresh) {
  return fresh ? [...new Map([...old, ...fresh].map((item) => [item.id, item])).values()] : old;
}
