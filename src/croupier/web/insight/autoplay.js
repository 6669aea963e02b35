/** Playing one slip again and again. Only this page drives it, so it cannot outlive the tab. */

/** @import { Seat } from "../core/seat.js" */
/** @import { Slip } from "./slips.js" */

import { fill, h, write } from "../core/dom.js";
import { signed, sum } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { complain, toast } from "../core/toast.js";
import { refusalText } from "../core/wording.js";
import { sound } from "../sound/sound.js";
import { notation, standing, total } from "./slips.js";

/** Milliseconds for which the chips lie before the spin. */
const GLANCE = 600;

/** @typedef {{ slip: Slip, spins: number, lossLimit: number, goal: number }} Plan Amounts are in cents. */

export class Autoplay {
  /** The net of each round that was staked; null until it is paid. @type {Map<number, string | null>} */
  #rounds = new Map();
  #over = new AbortController();
  /** The bet that is on its way to the server. @type {Promise<unknown> | undefined} */
  #placing;
  /** The last round whose chips autoplay put down itself. */
  #placed = 0;
  #left = h("small");
  #seat;
  #plan;
  #button;

  /** @param {Seat} seat @param {HTMLElement} slot For its Stop button. @param {Plan} plan */
  constructor(seat, slot, plan) {
    this.#seat = seat;
    this.#plan = plan;
    const onclick = () => this.#interrupt();
    this.#button = h(
      "button",
      { class: "autoplay-stop", type: "button", onclick },
      t("autoplay.stop"),
      " ",
      this.#left,
    );
    fill(slot, this.#button);
    this.#button.focus();
    const { signal } = this.#over;
    const unfollow = seat.on("change", () => this.#step());
    signal.addEventListener("abort", unfollow);
    seat.signal.addEventListener("abort", () => this.#end(t("autoplay.ended.table")), { signal });
    // A browser may keep a page that was left, and wake it later.
    addEventListener("pagehide", () => this.#end(t("autoplay.ended.told")), { signal });
    this.#step();
  }

  get #nets() {
    return [...this.#rounds.values()].filter((net) => net !== null);
  }

  #step() {
    const { table, payout, open, stage, choices } = this.#seat;
    const { slip, spins } = this.#plan;
    if (table.result && payout && this.#rounds.has(table.result.round))
      this.#rounds.set(table.result.round, payout.net);
    write(this.#left, plural("autoplay.left", spins - this.#nets.length));
    // Nothing is said while the ball runs or the dealer pays.
    if (this.#placing || !(open || stage === "paid")) return;
    const stakes = notation(standing(this.#seat));
    const staked = this.#rounds.has(table.round);
    if (choices.length) return this.#end(t("autoplay.ended.choice"));
    if (open && stakes !== notation(slip) && (staked || stakes)) return this.#end(t("autoplay.ended.changed"));
    if (open && staked) return;
    const reason = this.#limitReached();
    if (reason) this.#end(t(`autoplay.ended.${reason}`));
    else if (open) this.#play(table.round, !stakes);
  }

  #limitReached() {
    const { slip, spins, lossLimit, goal } = this.#plan;
    const net = sum(this.#nets);
    // A round that was paid while the connection was down has a net that the page never saw.
    if (this.#nets.length < this.#rounds.size) return "away";
    if (net >= goal) return "goal";
    if (this.#nets.length >= spins) return "spins";
    return net - total(slip) < -lossLimit ? "loss" : null;
  }

  /** @param {number} round @param {boolean} bare Whether the chips have yet to go down. */
  async #play(round, bare) {
    const seat = this.#seat;
    this.#rounds.set(round, null);
    try {
      if (bare) {
        this.#placed = round;
        this.#placing = seat.send("rebet");
        await this.#placing;
        this.#placing = undefined;
        sound.chip();
        if (!this.#over.signal.aborted) this.#step();
      }
      await new Promise((done) => setTimeout(done, GLANCE));
      const due = seat.open && seat.table.round === round && seat.table.pace === "on-demand";
      if (due && !this.#over.signal.aborted) await seat.spin();
    } catch (error) {
      // Another player's Spin may close the round just before ours arrives. The chips are in it all the same.
      if (this.#placing || seat.open) this.#end(refusalText(error, { typed: false }), true);
    }
  }

  /** Chips that autoplay put down come back, if bets are still open. */
  async #interrupt() {
    this.#end(t("autoplay.ended.told"));
    await Promise.allSettled([this.#placing]);
    const seat = this.#seat;
    if (seat.open && seat.table.round === this.#placed && total(standing(seat))) seat.send("clear").catch(complain);
  }

  /** @param {string} reason */
  #end(reason, refusal = false) {
    if (this.#over.signal.aborted) return;
    this.#over.abort();
    const spin = document.activeElement === this.#button && this.#button.parentElement?.previousElementSibling;
    this.#button.remove();
    if (spin instanceof HTMLElement) spin.focus();
    const played = this.#nets.length;
    toast(`${reason} ${plural("autoplay.played", played, { net: signed(sum(this.#nets)) })}`, { refusal });
  }
}
