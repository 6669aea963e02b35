/** A place at a cloth with no room behind it. It stands in for a `Seat`, so that the lab has the table's own cloth. */

/** @import { Seat } from "../net/seat.js" */
/** @import { HouseView } from "../protocol.js" */

import { cents, plain } from "../core/money.js";
import { Live } from "../net/live.js";

const GUEST = { id: "you", name: "", label: "", number: 1, rack: null, choices: [] };

/** @typedef {{ position: string, chips: "value", amount: string }} Stake */

/** @extends {Live<{ change: void }>} */
export class StandIn extends Live {
  guestId = GUEST.id;
  open = true;
  crowded = false;
  stage = null;
  rack = null;
  /** @type {never[]} */
  calls = [];
  table = { phase: "betting" };
  /** Where the dolly stands. @type {string | undefined} */
  pocket;
  /** @type {Stake[]} */
  stakes = [];
  /** @type {Stake[]} */
  prison = [];
  /** Called with the cents that each position is to hold. @type {(amounts: Record<string, number>) => void} */
  onBet = () => {};
  #value = 100;

  /** @param {HouseView} house @param {AbortSignal} signal */
  constructor(house, signal) {
    super();
    // The wide French cloth leaves a phone no room beside it.
    this.house = { ...house, layout: "american" };
    signal.addEventListener("abort", () => this.close());
  }

  get seat() {
    return /** @type {Seat} */ (/** @type {unknown} */ (this));
  }

  get guest() {
    return { ...GUEST, prison: this.prison };
  }

  get room() {
    return { view: { guests: [this.guest], you: {} }, commands: { offline: false } };
  }

  get chip() {
    return { chips: "value", value: this.#value };
  }

  set chip({ value }) {
    this.#value = value;
    this.emit("change");
  }

  /** Positions that this house lacks are left out. @param {Record<string, number>} stakes @param {Record<string, number>} [prison] In cents. */
  lay(stakes, prison = {}) {
    /** @param {Record<string, number>} amounts @returns {Stake[]} */
    const laid = (amounts) =>
      Object.entries(amounts)
        .filter(([position]) => this.house.positions.some(({ name }) => name === position))
        .map(([position, amount]) => ({ position, chips: "value", amount: plain(amount) }));
    [this.stakes, this.prison] = [laid(stakes), laid(prison)];
    this.emit("change");
  }

  /** @param {string} position */
  stakeOn(position) {
    return cents(this.stakes.find((stake) => stake.position === position)?.amount ?? 0);
  }

  inHand() {
    return Number.POSITIVE_INFINITY;
  }

  /** @template Item @param {Item[]} items */
  here(items = []) {
    return items;
  }

  /** @param {string} slip @param {Record<string, number>} parts */
  async bet(slip, parts) {
    this.onBet(Object.fromEntries(Object.entries(parts).map(([name, more]) => [name, this.stakeOn(name) + more])));
    return { slip };
  }

  /** Take a stack back, or move it `to` another position. @param {{ position: string, to?: string }} command */
  async send({ position, to }) {
    this.onBet({ [position]: 0, ...(to && { [to]: this.stakeOn(to) + this.stakeOn(position) }) });
    return {};
  }
}
