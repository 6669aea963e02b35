/** Makes a tracker's moves at the table: one for each press, or all of them by autoplay. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Move, Tracker } from "./tracker.js" */

import { money } from "../core/money.js";
import { refusalText } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { GLANCE, holdPlaceOfStop, inOneTab, takeBackRound } from "../insight/autoplay.js";
import { notation, total } from "../insight/slips.js";
import { DOUBLE_TAP } from "../net/commands.js";
import { sound } from "../sound/sound.js";
import { h, patch } from "../ui/dom.js";
import { complain, toast, withdraw } from "../ui/toast.js";

/** The player of one session. Its button lies in the place of Spin, and is either Stop or the next move. */
export class Playing {
  /** It exists while autoplay runs, and is aborted when that stops. @type {AbortController | undefined} */
  #autoplay;
  /** The move that is on its way to the server. @type {Promise<unknown> | undefined} */
  #moving;
  /** The round and the result's revision for which autoplay last put chips down. A correction hands chips back. */
  #placed = "";
  #pressedAt = Number.NEGATIVE_INFINITY;
  #button = h("button");
  #seat;
  #slot;
  #tracker;

  /** @param {Seat} seat @param {HTMLElement} slot The place of Spin. @param {Tracker} tracker */
  constructor(seat, slot, tracker) {
    this.#seat = seat;
    this.#slot = slot;
    this.#tracker = tracker;
    const stop = seat.on("change", () => this.#step());
    tracker.session.signal.addEventListener("abort", () => {
      stop();
      this.#autoplay?.abort();
      this.#button.remove();
      seat.refresh();
    });
  }

  get isAutomatic() {
    return Boolean(this.#autoplay);
  }

  /** Start autoplay. It runs only as long as this page does, so after a reload the session goes on by hand. */
  start() {
    if (this.#autoplay) return;
    this.#autoplay = new AbortController();
    this.#placed = "";
    const { signal } = this.#autoplay;
    withdraw("autoplay");
    addEventListener("pagehide", () => this.#pause(), { signal });
    inOneTab(this.#seat, signal, () => this.#pause(t("autoplay.ended.other-tab")));
    this.#slot.replaceChildren();
    this.#seat.refresh();
    requestAnimationFrame(() => this.#button.focus());
  }

  /** Stop autoplay. While bets are open, its press of Spin is taken back, and so are the chips that it put down. */
  stop() {
    if (!this.#autoplay) return;
    const hasPlaced = this.#placed === this.#moment;
    this.#pause();
    takeBackRound(this.#seat, this.#moving, () => hasPlaced);
  }

  get #moment() {
    const { round, result } = this.#seat.table;
    return `${round} ${result?.revision}`;
  }

  #step() {
    const { move, isOver, differs, session } = this.#tracker;
    if (isOver && (this.#autoplay || this.#button.isConnected)) return this.#pause();
    if (this.#autoplay && !this.#moving && !this.#seat.room.commands.offline) {
      if (differs || (move === "place" && this.#placed === this.#moment))
        return this.#pause(t("autoplay.ended.changed"));
      if (session.refusal?.status === 422) return this.#pause();
      if (move) this.#make(move, this.#autoplay.signal);
    }
    this.#renderButton();
  }

  /** @param {string} [reason] @param {boolean} [refusal] */
  #pause(reason, refusal = false) {
    this.#autoplay?.abort();
    this.#autoplay = undefined;
    if (reason) toast(reason, { refusal, topic: "autoplay" });
    if (!this.#button.isConnected) return this.#seat.refresh();
    holdPlaceOfStop(this.#seat, this.#button, t("follow.tap-elsewhere"));
  }

  /** Make a move by hand. One button makes several moves in turn, so a second press soon after the first is ignored. */
  #press() {
    const { move } = this.#tracker;
    if (!move || this.#moving || performance.now() - this.#pressedAt < DOUBLE_TAP) return;
    this.#pressedAt = performance.now();
    withdraw("refusal");
    this.#make(move);
  }

  /** @param {Move} move @param {AbortSignal} [autoplay] */
  async #make(move, autoplay) {
    const seat = this.#seat;
    // Sending announces a change, which must find the move already on its way.
    this.#moving = Promise.resolve().then(async () => {
      // The chips lie for a moment before autoplay spins, and the player may do something meanwhile.
      if (autoplay && move !== "place") await new Promise((done) => setTimeout(done, GLANCE));
      if (autoplay?.aborted || this.#tracker.move !== move || (autoplay && seat.room.commands.offline)) return;
      if (autoplay && move === "place") this.#placed = this.#moment;
      await this.#send(move);
    });
    try {
      await this.#moving;
    } catch (error) {
      // Another player's Spin may close the round just before ours arrives. The chips are in it all the same.
      const isHarmless = move !== "place" && this.#tracker.move !== move;
      if (!(isHarmless || autoplay)) complain(error);
      else if (!(isHarmless || autoplay?.aborted)) this.#pause(refusalText(error, { typed: false }), true);
    }
    this.#moving = undefined;
    seat.refresh();
  }

  /** @param {Move} move */
  async #send(move) {
    const seat = this.#seat;
    if (move === "choose") {
      const choice = this.#tracker.session.choice.terms.on_zero === "prison" ? "prison" : "half";
      for (const { position } of seat.choices) await seat.send({ type: "choose", position, choice });
    } else if (move === "place") {
      await seat.send({ type: "bet", slip: notation(this.#tracker.missing), chips: "value" });
      sound.chip();
    } else await seat.send({ type: "spin", quick: seat.quick, watch: move === "watch" });
  }

  #renderButton() {
    const { isOver, differs } = this.#tracker;
    // With other chips down, the table's own Spin comes back.
    if (isOver || differs) return this.#button.remove();
    patch(this.#button, this.#autoplay ? this.#stopButton() : this.#moveButton());
    if (!this.#slot.hasChildNodes()) this.#slot.append(this.#button);
  }

  #stopButton() {
    const { choice, spins } = this.#tracker.progress;
    const left = choice.terms.spins && h("small", {}, plural("autoplay.left", +choice.terms.spins - spins.length));
    const attributes = { class: "autoplay-stop", type: "button", onclick: () => this.stop() };
    return h("button", attributes, t("autoplay.stop"), " ", left);
  }

  #moveButton() {
    const { move, missing, session } = this.#tracker;
    const isWaiting = Boolean(this.#moving);
    const state = { "aria-busy": isWaiting, "aria-disabled": !move || isWaiting || this.#seat.room.commands.offline };
    const name = move === "choose" ? session.choice.terms.on_zero : (move ?? "wait");
    const attributes = { class: "spin follow-move", type: "button", "data-move": move, onclick: () => this.#press() };
    return h("button", { ...attributes, ...state }, t(`follow.move.${name}`, { amount: money(total(missing)) }));
  }
}
