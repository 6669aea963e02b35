/** A room as one token sees it, kept up to date over a WebSocket. */

/** @import { Change, CrowdFrame, HouseView, NoticeView, Pong, RoomView } from "../protocol.js" */
/** @import { Order, Sending } from "./commands.js" */
/** @import { Refusal } from "./http.js" */
/** @import { Status } from "./socket.js" */

import { Commands } from "./commands.js";
import { request, respond } from "./http.js";
import { Live } from "./live.js";
import { Link } from "./socket.js";

const NOTICES_KEPT = 50;
/**
 * In a room of more than `guests`, the staff's screens are sent hundreds of bets a second. They render them only every
 * so many milliseconds, and less often while a ball runs. The close of betting is rendered at once, with every bet.
 */
const BUSY = { guests: 100, betting: 400, spinning: 1200 };

/**
 * A connection to a room, with the room's latest `view`. It emits `change` when there is something new to render,
 * `notice` for each new notice, `status` when the connection comes or goes, and `commands` when controls need updating.
 * In a large room a guest's `view.guests` holds only those nearby, and `view.crowd` sums up the rest.
 * @extends {Live<{ change: void, notice: NoticeView, status: Status, commands: void }>}
 */
export class Room extends Live {
  /** It is immutable: each change replaces it, and reuses the objects of the guests and tables that did not change. */
  view = /** @type {RoomView} */ (/** @type {unknown} */ (null));
  /** Why the connection was closed for good. @type {Refusal | undefined} */
  ending;
  /** @type {Map<string, Promise<HouseView>>} */
  #houses = new Map();
  /** How far the server's clock was ahead of our monotonic one, by each of the latest frames. @type {number[]} */
  #leads = [];
  #gathering = 0;
  #link;

  /**
   * @param {string} id
   * @param {string} token
   */
  constructor(id, token) {
    super();
    this.id = id;
    this.token = token;
    this.path = `/api/rooms/${encodeURIComponent(id)}`;
    const changed = () => {
      this.emit("commands");
      if (this.view) this.emit("change");
    };
    this.#link = new Link(id, token, {
      receive: (frame) => this.#receive(frame),
      report: (status, reason) => {
        this.ending = reason;
        this.emit("status", status);
        changed();
      },
    });
    /** @type {Commands} */
    this.commands = new Commands(this.#link, { path: this.path, now: this.now, changed });
  }

  /** Wait until the connection is up. Throws a Refusal if the token is no good. @returns {Promise<Room>} */
  opened() {
    return new Promise((resolve, reject) => {
      if (this.#link.live) resolve(this);
      this.on("status", (status) => {
        if (status === "live") resolve(this);
        if (status === "ended") reject(this.ending);
      });
    });
  }

  /** @param {Order} order @param {Sending} [sending] */
  send(order, sending) {
    return this.commands.send(order, sending);
  }

  /** JSON from one of the room's routes, such as "/history". @param {string} path @param {object} [body] */
  request(path, body) {
    return request(this.path + path, { token: this.token, body });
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
    const key = `${id} ${house_revision} ${this.view.settings.restores}`;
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

  /** The payouts of a table's last round. A guest is sent only their own. @param {string | undefined} id */
  payouts(id) {
    const { round, revision } = this.table(id)?.result ?? {};
    return this.view.payouts.filter((each) => each.table === id && each.round === round && each.revision === revision);
  }

  /** The server's time, estimated from the recent frame that was least delayed. The device's own clock plays no part. */
  now = () => performance.now() + Math.max(...this.#leads);

  close() {
    this.#link.close();
    super.close();
  }

  #changedSoon() {
    const ballRuns = this.view.tables.some(({ phase }) => phase === "spinning");
    this.#gathering ||= setTimeout(() => this.#changedNow(), ballRuns ? BUSY.spinning : BUSY.betting);
  }

  #changedNow() {
    clearTimeout(this.#gathering);
    this.#gathering = 0;
    this.emit("change");
  }

  /** @param {RoomView | Change | CrowdFrame | Pong} frame */
  #receive(frame) {
    if (frame.type === "crowd") {
      const crowd = { ...this.view.crowd, ...frame.crowd };
      this.view = { ...this.view, crowd, teams: crowd.teams ?? [] };
      return this.emit("change");
    }
    this.#leads = [...this.#leads.slice(-7), frame.now - performance.now()];
    if (frame.type === "pong") return;
    const before = this.view;
    this.view = frame.type === "view" ? frame : withChange(before, frame);
    if (frame.type === "change" && isRoutine(frame) && this.view.guests.length > BUSY.guests) this.#changedSoon();
    else this.#changedNow();
    const heard = before ? heardUpTo(before, this.view) : Number.POSITIVE_INFINITY;
    for (const notice of frame.notices ?? []) if (notice.id > heard) this.emit("notice", notice);
  }
}

/** Whether a change is only to guests, as after a bet. @param {Change} change */
function isRoutine({ settings, game, tables, closed_tables, payouts, notices }) {
  return !(settings || game || tables || closed_tables || payouts || notices);
}

/**
 * The id of the last notice that has been announced. After a restore, ids start again from where the backup was made.
 * @param {RoomView} before @param {RoomView} now
 */
function heardUpTo(before, now) {
  if (before.settings.restores === now.settings.restores) return before.notices.at(-1)?.id ?? 0;
  return (now.notices.findLast(({ kind }) => kind === "restored")?.id ?? 1) - 1;
}

/**
 * @param {RoomView} view
 * @param {Change} change
 * @returns {RoomView}
 */
function withChange(view, { seq, head, now, settings, game, teams, guests, tables, payouts, closed_tables, notices }) {
  return {
    ...view,
    seq,
    head,
    now,
    settings: settings ?? view.settings,
    teams: teams ?? view.teams,
    game: game ?? view.game,
    guests: merged(view.guests, guests, ({ id }) => id),
    tables: merged(view.tables, tables, ({ id }) => id).filter((table) => !closed_tables?.includes(table.id)),
    payouts: merged(view.payouts, payouts, ({ table, guest }) => `${table} ${guest}`),
    notices: notices ? [...view.notices, ...notices].slice(-NOTICES_KEPT) : view.notices,
  };
}

/**
 * @template Item
 * @param {Item[]} old
 * @param {Item[] | undefined} fresh
 * @param {(item: Item) => string} key
 */
function merged(old, fresh, key) {
  if (!fresh) return old;
  // Most changes replace one item, and a large room's list is too long to index again for each bet.
  const at = fresh.length === 1 ? old.findIndex((item) => key(item) === key(fresh[0])) : -1;
  if (at < 0) return [...new Map([...old, ...fresh].map((item) => [key(item), item])).values()];
  const items = old.slice();
  items[at] = fresh[0];
  return items;
}
