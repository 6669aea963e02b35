/** Playing one slip again and again. Only this page drives it, so it cannot outlive the tab. */

/** @import { Play } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Slip } from "./slips.js" */

import { signed, sum } from "../core/money.js";
import { refusalText } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { readHistory } from "../net/history.js";
import { sound } from "../sound/sound.js";
import { fill, h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { complain, toast, withdraw } from "../ui/toast.js";
import { notation, standing, total } from "./slips.js";

/** Milliseconds for which the chips lie before the spin. */
export const GLANCE = 600;

/** Amounts are in cents. `risk` is the most that one spin can lose. @typedef {{ slip: Slip, risk: number, spins: number, lossLimit: number, goal: number }} Plan */

/** One run of autoplay. It starts when it is constructed, and puts a Stop button in the place of Spin. */
export class Autoplay {
  /** The net of each round that was staked; null until it is paid. @type {Map<number, string | null>} */
  #rounds = new Map();
  #over = new AbortController();
  /** The bet that is on its way to the server. @type {Promise<unknown> | undefined} */
  #placing;
  /** The last round whose chips autoplay put down itself. */
  #placed = 0;
  #seat;
  #plan;
  #button;

  /** @param {Seat} seat @param {HTMLElement} slot For its Stop button. @param {Plan} plan */
  constructor(seat, slot, plan) {
    this.#seat = seat;
    this.#plan = plan;
    const stop = { class: "autoplay-stop", type: "button", onclick: () => this.#interrupt() };
    const left = () => h("small", {}, plural("autoplay.left", plan.spins - this.#nets.length));
    this.#button = rendered(seat, () => h("button", stop, t("autoplay.stop"), " ", left()));
    fill(slot, this.#button);
    withdraw("autoplay");
    const { signal } = this.#over;
    const corrected = () => seat.table.result?.revision && this.#end(t("autoplay.ended.corrected"));
    signal.addEventListener(
      "abort",
      seat.when(() => seat.table.result, corrected),
    );
    signal.addEventListener(
      "abort",
      seat.on("change", () => this.#step()),
    );
    const game = () => seat.room.view.game?.number;
    signal.addEventListener(
      "abort",
      seat.when(game, () => this.#end(t("autoplay.ended.game"))),
    );
    seat.signal.addEventListener("abort", () => this.#end(t("autoplay.ended.table")), { signal });
    // A browser may keep a page that was left, and wake it later.
    addEventListener("pagehide", () => this.#end(t("autoplay.ended.told")), { signal });
    inOneTab(seat, signal, () => this.#end(t("autoplay.ended.other-tab")));
    seat.refresh();
    requestAnimationFrame(() => this.#button.focus());
  }

  get #nets() {
    return [...this.#rounds.values()].filter((net) => net !== null);
  }

  #step() {
    const { table, payout, open, stage, choices, room } = this.#seat;
    if (table.result && payout && this.#rounds.has(table.result.round))
      this.#rounds.set(table.result.round, payout.net);
    // Nothing is said while the ball runs or the dealer pays.
    if (this.#placing || room.commands.offline || !(open || stage === "paid")) return;
    const stakes = notation(standing(this.#seat));
    const staked = this.#rounds.has(table.round);
    if (choices.length) return this.#end(t("autoplay.ended.choice"));
    if (open && stakes !== notation(this.#plan.slip) && (staked || stakes))
      return this.#end(t("autoplay.ended.changed"));
    if (open && staked) return;
    const reason = this.#limitReached();
    if (reason) this.#end(t(`autoplay.ended.${reason}`));
    else if (open) this.#play(table.round, !stakes);
  }

  #limitReached() {
    const { risk, spins, lossLimit, goal } = this.#plan;
    const net = sum(this.#nets);
    // A round that was paid while the connection was down has a net that the page never saw.
    if (this.#nets.length < this.#rounds.size) return "away";
    if (net >= goal) return "goal";
    if (this.#nets.length >= spins) return "spins";
    return net - risk < -lossLimit ? "loss" : null;
  }

  /** @param {number} round @param {boolean} bare Whether the chips have yet to go down. */
  async #play(round, bare) {
    const seat = this.#seat;
    // Two devices that both play this seat give the same id, and so place the slip once between them.
    const id = this.#rounds.size ? `autoplay ${seat.table.id} ${round}` : undefined;
    this.#rounds.set(round, null);
    try {
      if (bare) {
        this.#placed = round;
        // Sending announces a change, which must find the bet already on its way.
        this.#placing = Promise.resolve().then(() => seat.send({ type: "rebet" }, [], { id }));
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

  /** While bets are still open, its press of Spin is taken back, and so are the chips that it put down. */
  #interrupt() {
    const { round } = this.#seat.table;
    this.#end(t("autoplay.ended.told"));
    takeBackRound(this.#seat, this.#placing, () => round === this.#placed);
  }

  /** @param {string} reason */
  #end(reason, refusal = false) {
    if (this.#over.signal.aborted) return;
    this.#over.abort();
    holdPlaceOfStop(this.#seat, this.#button);
    this.#sumUp(reason, refusal);
  }

  /** The summary stays until it is put away. It comes from the history, once the last spin is in. @param {string} reason @param {boolean} refusal */
  async #sumUp(reason, refusal) {
    const seat = this.#seat;
    const { room, table } = seat;
    const options = { refusal, topic: "autoplay", stays: true };
    toast(reason, options);
    const riding = () => seat.table.phase === "closed" && !seat.signal.aborted;
    while (riding()) await new Promise((done) => setTimeout(done, 200));
    /** @param {Play} play */
    const isOurs = (play) => !play.notice && play.table === table.id && this.#rounds.has(play.round ?? 0);
    const history = await readHistory(room, (plays) => plays.length > 2 * this.#rounds.size).catch(() => null);
    const nets = history?.plays.filter(isOurs).map(({ net }) => net) ?? this.#nets;
    if (room.signal.aborted) return withdraw("autoplay");
    toast(`${reason} ${plural("autoplay.played", nets.length, { net: signed(sum(nets)) })}`, options);
    room.signal.addEventListener("abort", () => withdraw("autoplay"));
  }
}

/** Tell the guest's other tabs that autoplay has started, and call `moved` if it starts in one of them. @param {Seat} seat @param {AbortSignal} signal @param {() => void} moved */
export function inOneTab(seat, signal, moved) {
  const tabs = new BroadcastChannel(`autoplay ${seat.room.id} ${seat.guestId}`);
  tabs.onmessage = moved;
  tabs.postMessage("started");
  signal.addEventListener("abort", () => tabs.close());
}

/**
 * Take back autoplay's press of Spin, and its chips, if this round is still open once its last command is answered.
 * @param {Seat} seat @param {Promise<unknown> | undefined} sending @param {() => boolean} hasPlaced Whether the chips are autoplay's.
 */
export async function takeBackRound(seat, sending, hasPlaced) {
  const { round } = seat.table;
  seat.room.commands.recall(seat.kind("spin"));
  await Promise.allSettled([sending]);
  const inTime = () => seat.open && seat.table.round === round && !seat.signal.aborted;
  try {
    await seat.room.opened();
    if (inTime() && seat.guest?.ready.includes(seat.table.id)) await seat.send({ type: "withdraw_spin" });
    if (inTime() && hasPlaced() && total(standing(seat))) await seat.send({ type: "clear" });
  } catch (error) {
    complain(error);
  }
}

/**
 * Replace Stop with a button that does nothing, so that a late or repeated press of Stop cannot land on Spin or Re-bet.
 * That button stays until the player clicks or types somewhere else.
 * @param {Seat} seat @param {HTMLElement} stop @param {string} [advice]
 */
export function holdPlaceOfStop(seat, stop, advice = t("autoplay.play-on")) {
  const label = [t("autoplay.stopped"), " ", h("small", {}, advice)];
  const stopped = h("button", { class: "autoplay-stop", type: "button", "aria-disabled": true }, label);
  const hadFocus = document.activeElement === stop;
  stop.replaceWith(stopped);
  if (hadFocus) stopped.focus();
  seat.refresh();

  const listening = new AbortController();
  /** @param {Event} event */
  const release = (event) => {
    const isPress = !(event instanceof KeyboardEvent) || event.key === "Enter" || event.key === " ";
    if (isPress && stopped.contains(/** @type {Node} */ (event.target))) return;
    listening.abort();
    stopped.remove();
    seat.refresh();
  };
  for (const type of ["click", "keydown"]) addEventListener(type, release, { capture: true, signal: listening.signal });
  seat.signal.addEventListener("abort", () => listening.abort());
}
