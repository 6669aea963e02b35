/** One guest's place at one table: what the cloth and the controls show, and the commands that they give. */

/** @import { Phrase } from "../core/announcements.js" */
/** @import { HouseView, RestingCallView, StakeView, TableView } from "../protocol.js" */
/** @import { Kind, Order, Sending, Without } from "./commands.js" */
/** @import { Room } from "./room.js" */
/** @import { Stage } from "./stages.js" */

import { LAST_SPINS, SMALL_TABLE } from "../constants.js";
import { phrase, resultCall } from "../core/announcements.js";
import { cents, plain, sum } from "../core/money.js";
import { recall, remember } from "../core/storage.js";
import { language } from "../core/text.js";
import { ownRefusal } from "./http.js";
import { Live } from "./live.js";
import { dropOf, openingStages, stageOf } from "./stages.js";

/** @typedef {{ chips: StakeView["chips"], value: number }} Chip The value is in cents. */

/** A command without its table and round, which the seat fills in. @typedef {Without<Order, "table" | "round">} Here */

/**
 * One guest's place at one table. It applies optimistic updates: a chip shows in `stakes` as soon as its command is
 * sent, and goes again if that is refused. The seat closes when its table does, or when the table's rules change.
 * @extends {Live<{ change: void }>}
 */
export class Seat extends Live {
  /** How far the dealer has got with the result. @type {Stage} */
  stage = null;
  /** The guest's stakes here, with the chips that the server has yet to answer for. @type {StakeView[]} */
  stakes = [];
  /** What each guest had on the layout when bets last closed. @type {Map<string, StakeView[]>} */
  thrown = new Map();
  /** What each guest had won by then. @type {Map<string, string>} */
  netsWhenThrown = new Map();
  dropping = false;
  /** The call bets that the server has yet to answer for, as they will then rest. @type {Set<RestingCallView>} */
  #calling = new Set();
  /** What each unanswered command will make of the stakes that it touches. @type {Set<StakeView[]>} */
  #expected = new Set();
  /** @type {Chip | undefined} */
  #picked;
  #timer = 0;
  #guestId;

  /**
   * @param {Room} room
   * @param {string} tableId
   * @param {string | null} guestId With none, the seat only watches.
   */
  static async open(room, tableId, guestId) {
    const table = /** @type {TableView} */ (room.table(tableId));
    return new Seat(room, table, await room.house(table), guestId);
  }

  /** @param {Room} room @param {TableView} table @param {HouseView} house @param {string | null} guestId */
  constructor(room, table, house, guestId) {
    super();
    this.room = room;
    this.table = table;
    this.house = house;
    this.#guestId = guestId;
    this.signal.addEventListener("abort", room.on("change", this.refresh));
    room.signal.addEventListener("abort", () => this.close(), { signal: this.signal });
    if (room.signal.aborted) this.close();
    else this.refresh();
  }

  get guestId() {
    return this.#guestId;
  }

  set guestId(id) {
    this.#guestId = id;
    this.#picked = undefined;
    this.#expected.clear();
    this.refresh();
  }

  get guest() {
    return this.room.guest(this.#guestId);
  }

  get open() {
    return !this.table.halt && (this.table.phase === "betting" || this.table.phase === "spinning");
  }

  /** Those of the guest's stakes that rest on the racetrack. */
  get calls() {
    const all = [...this.here(this.guest?.calls), ...this.#calling];
    return [...new Map(all.map((call) => [spread(call.parts), call])).values()];
  }

  /** The summary of this table, if the server sends one in place of its players. */
  get crowd() {
    const summary = this.room.view.crowd?.table;
    return summary?.id === this.table.id ? summary : undefined;
  }

  /** The guests who sit or bet here. Of a `crowd`, only a few are known. */
  get players() {
    if (this.crowd) return this.room.view.crowd?.neighbours ?? [];
    return this.room.view.guests.filter((guest) => guest.table === this.table.id || this.here(guest.stakes).length);
  }

  get crowded() {
    return Boolean(this.crowd) || this.players.length > SMALL_TABLE;
  }

  /** What the stakes come to, in cents. */
  get staked() {
    return sum(this.stakes.map((stake) => stake.amount));
  }

  get prison() {
    return this.here(this.guest?.prison);
  }

  get choices() {
    return this.here(this.guest?.choices);
  }

  /** The guest's colour, if they hold one here. */
  get rack() {
    return this.guest?.rack?.table === this.table.id ? this.guest.rack : null;
  }

  /** The winning number, from when the ball rests until betting opens again. */
  get pocket() {
    return this.stage ? this.table.result?.pocket : undefined;
  }

  /** Whether the ball has just come to rest, and the dealer has done only the first of calling and marking it. */
  get justRested() {
    return this.stage === openingStages(this.house)[0];
  }

  /** The winning number, once the dealer has marked it on the cloth. */
  get marked() {
    return this.justRested && !this.house.marks_first ? undefined : this.pocket;
  }

  get payout() {
    return this.payouts.find((payout) => payout.guest === this.#guestId);
  }

  /** A guest is sent only their own. */
  get payouts() {
    return this.room.payouts(this.table.id);
  }

  /** The guests who have pressed Spin. Of a `crowd`, only the guest is known. */
  get ready() {
    return this.room.view.guests.filter((guest) => guest.ready.includes(this.table.id));
  }

  /** The language that the dealer speaks to this reader. */
  get spoken() {
    // Even where the house fixes the language of its calls, the reason for a halt is given in the reader's.
    return this.house.calls_fixed && !this.table.halt ? this.house.calls : language;
  }

  /** What the dealer last said. */
  get call() {
    const { said, tally, halt, spins_left = 0 } = this.table;
    if (halt) return this.phrase(halt);
    if (said === "open" && spins_left && spins_left <= LAST_SPINS) return this.phrase(`last-${spins_left}`);
    const { marks_first } = this.house;
    const closes = this.table.closes ?? this.house.closes;
    const { pace, quick } = this.table;
    // Spin closes the betting at once, but a house that closes at the drop keeps its closing call until then.
    if (said === "close" && closes === "at-the-drop" && pace === "on-demand" && !quick && !this.dropping)
      return this.phrase("placed");
    if (marks_first && this.justRested && pace !== "live") return this.phrase("close");
    return said === "result" ? this.callFor(tally[tally.length - 1]) : this.phrase(said);
  }

  /** @param {Phrase} name */
  phrase(name) {
    return phrase(name, this.house, this.spoken);
  }

  /** @param {string} pocket */
  callFor(pocket) {
    return resultCall(pocket, this.house, this.spoken);
  }

  /** The selected chip. It is a colour chip if the guest holds some and has not picked a value chip. @returns {Chip} */
  get chip() {
    const { rack } = this;
    if (rack && (this.#picked ? this.#picked.chips === "colour" : rack.count))
      return { chips: "colour", value: cents(rack.value) };
    const values = this.house.denominations.map(cents);
    const wanted = this.#picked?.chips === "value" ? this.#picked.value : recall("chip", 0);
    return { chips: "value", value: values.includes(wanted) ? wanted : values[0] };
  }

  set chip(chip) {
    this.#picked = chip;
    if (chip.chips === "value") remember("chip", chip.value);
    this.refresh();
  }

  get quick() {
    return recall("quick", false);
  }

  /**
   * What the guest has on a position, in cents.
   * @param {string} position
   * @param {Chip["chips"]} [chips] Only of this sort.
   */
  stakeOn(position, chips) {
    const there = this.stakes.filter((stake) => stake.position === position && (!chips || stake.chips === chips));
    return sum(there.map((stake) => stake.amount));
  }

  /**
   * What the guest has left to bet of one sort of chips, in cents.
   * @param {Chip["chips"]} chips
   */
  inHand(chips) {
    const { guest, rack } = this;
    /** @param {StakeView[]} stakes */
    const total = (stakes) => sum(stakes.filter((stake) => stake.chips === chips).map((stake) => stake.amount));
    const held = { value: cents(guest?.purse ?? 0), colour: rack ? rack.count * cents(rack.value) : 0 };
    const unanswered = total(this.stakes) - total(this.here(guest?.stakes));
    return Math.max(held[chips] - unanswered, 0);
  }

  /**
   * Give a command at this table, for this guest. Throws a Refusal.
   * @param {Here} command
   * @param {Omit<StakeView, "table">[]} [expected] Stakes to show until the answer comes.
   * @param {Sending} [sending]
   */
  async send(command, expected = [], sending = undefined) {
    const { commands } = this.room;
    // A command sent after an unanswered Spin would arrive after the close, so it is refused before its chips show.
    if (command.type !== "spin" && commands.awaits(this.kind("spin"))) throw ownRefusal("waiting");
    const shown = commands.offline || !this.open ? [] : expected.map((stake) => ({ ...stake, table: this.table.id }));
    const order = /** @type {Order} */ ({ ...this.kind(command.type), round: this.table.round, ...command });
    this.#expected.add(shown);
    try {
      return await commands.send(order, sending);
    } finally {
      this.#expected.delete(shown);
      this.refresh();
    }
  }

  /** Give one of the dealer's commands at this table. @param {Here} command */
  deal(command) {
    return this.room.send(/** @type {Order} */ ({ table: this.table.id, round: this.table.round, ...command }));
  }

  /** A kind of command at this table, for this guest. @param {Order["type"]} type @returns {Kind} */
  kind(type) {
    const own = this.#guestId === this.room.view.you.guest;
    return { type, table: this.table.id, ...(own ? {} : { guest: this.#guestId }) };
  }

  /** The attributes of a control for one of the guest's commands. @param {Order["type"]} type @param {boolean} [possible] */
  control(type, possible) {
    return this.room.commands.control(this.kind(type), possible);
  }

  /**
   * Place a slip, in the sort of chips that is in the hand.
   * @param {string} slip
   * @param {Record<string, number>} [parts] The cents that it adds to each position, if they are known.
   * @param {{ name: string, parts: Record<string, number>, chip: number }} [call] If it will rest on the racetrack.
   */
  bet(slip, parts = {}, call = undefined) {
    const { chips } = this.chip;
    const expected = Object.entries(parts).map(([position, added]) => ({
      position,
      chips,
      amount: plain(this.stakeOn(position, chips) + added),
    }));
    const there = call && this.calls.find((each) => spread(each.parts) === spread(call.parts));
    const resting = call && { ...call, table: this.table.id, chip: plain(sum([call.chip, there?.chip ?? 0])) };
    if (resting && this.open && !this.room.commands.offline) this.#calling.add(resting);
    return this.send({ type: "bet", slip, chips }, expected).finally(() => resting && this.#calling.delete(resting));
  }

  /** @param {Sending} [sending] */
  spin(sending) {
    return this.send({ type: "spin", quick: this.quick }, [], sending);
  }

  close() {
    clearTimeout(this.#timer);
    super.close();
  }

  /** Recompute the seat's state from the room's, and have everything that follows the seat rendered again. */
  refresh = () => {
    const table = this.room.table(this.table.id);
    if (this.signal.aborted || table?.house_revision !== this.table.house_revision) return this.close();
    this.table = table;
    if (table.phase === "closed") {
      this.thrown = new Map(this.room.view.guests.map((guest) => [guest.id, this.here(guest.stakes)]));
      this.netsWhenThrown = new Map(this.room.view.guests.map((guest) => [guest.id, guest.net]));
    } else if (this.open) this.thrown.clear();
    if (!table.result && table.phase !== "closed") this.netsWhenThrown.clear();
    const { stage, lasts } = stageOf(table, this.house, this.room.now());
    const { dropping, runs } = dropOf(table, stage, this.room.now());
    this.stage = stage;
    this.dropping = dropping;
    this.stakes = standing([this.here(this.guest?.stakes), ...this.#expected].flat());
    clearTimeout(this.#timer);
    if (lasts ?? runs) this.#timer = setTimeout(this.refresh, lasts ?? runs);
    this.emit("change");
  };

  /** Those that are at this table. @template {{ table: string }} Item @param {Item[]} [items] */
  here(items = []) {
    return items.filter((item) => item.table === this.table.id);
  }
}

/** A key that identifies a call bet by its positions, since one bet can have several names. @param {Record<string, number>} parts */
function spread(parts) {
  return Object.keys(parts).sort().join();
}

/** A later stake replaces an earlier one of the same chips on the same position. @param {StakeView[]} stakes */
function standing(stakes) {
  const latest = new Map(stakes.map((stake) => [`${stake.position} ${stake.chips}`, stake]));
  return [...latest.values()].filter((stake) => cents(stake.amount));
}
