/** A question that changes, with its latest answer, and the part of the page that shows them. */

/** @import { Child } from "../core/dom.js" */
/** @import { Following } from "./asking.js" */

import { button } from "../core/controls.js";
import { fill, h, set } from "../core/dom.js";
import { drawn } from "../core/draw.js";
import { Refusal } from "../core/http.js";
import { Live } from "../core/live.js";
import { percent } from "../core/money.js";
import { t } from "../core/text.js";
import { announce } from "../core/toast.js";
import { LabRefusal } from "./asking.js";
import { refusalOf } from "./sentences.js";

/** These may pass by themselves. */
const PASSING = ["unreachable", "server_busy", "too_fast", "too_slow", "worker_died", "server_fault"];

/** @template Answer @extends {Live<{ change: void, outcome: void }>} */
export class Inquiry extends Live {
  /** @type {Answer | undefined} */
  answer;
  /** @type {Refusal | undefined} */
  refusal;
  /** @type {"idle" | "asked" | "waiting" | "running" | "cancelled"} */
  state = "idle";
  done = 0;
  /** Whether the run that is under way only improves on the answer that is shown. */
  improving = false;
  /** Whether the latest question had to wait its turn. */
  waited = false;
  again = () => {};
  #run = new AbortController();

  /** @param {AbortSignal} signal It ends with the screen or the sheet that it is for. */
  constructor(signal) {
    super();
    signal.addEventListener("abort", () => this.close());
  }

  get busy() {
    return this.state !== "idle" && this.state !== "cancelled";
  }

  /**
   * Ask, in place of whatever was asked before.
   * @param {(following: Following) => Promise<Answer>} send
   * @param {{ pause?: number, improving?: boolean }} [options] It waits `pause` milliseconds for a later question.
   */
  async ask(send, { pause = 0, improving = false } = {}) {
    this.#run.abort();
    this.#run = new AbortController();
    const { signal } = this.#run;
    this.again = () => this.ask(send);
    this.improving = improving;
    this.waited = false;
    this.#become("asked");
    await new Promise((done) => setTimeout(done, pause));
    if (signal.aborted || this.signal.aborted) return;
    /** @param {number | null} done */
    const heard = (done) => {
      this.done = done ?? 0;
      this.waited ||= done === null;
      this.#become(done === null ? "waiting" : "running");
    };
    try {
      const answer = await send({ signal, heard });
      if (!signal.aborted) this.#end("idle", answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      if (improving) this.#become("idle");
      else this.#end("idle", undefined, error);
    }
  }

  cancel() {
    this.#run.abort();
    if (this.improving) this.#become("idle");
    else this.#end("cancelled");
  }

  /** There is nothing to ask. */
  clear() {
    this.#run.abort();
    this.#end("idle");
  }

  close() {
    this.#run.abort();
    super.close();
  }

  /** @param {Inquiry<Answer>["state"]} state @param {Answer} [answer] @param {Refusal} [refusal] */
  #end(state, answer, refusal) {
    [this.answer, this.refusal] = [answer, refusal];
    this.#become(state);
    this.emit("outcome");
  }

  /** @param {Inquiry<Answer>["state"]} state */
  #become(state) {
    this.state = state;
    this.emit("change");
  }
}

/**
 * The answer, or why there is none. An answer to an earlier question is dimmed, and gone if the later one fails.
 * @template Answer
 * @param {Inquiry<Answer>} inquiry
 * @param {(answer: Answer) => Child} show
 * @param {{ idle?: () => Child, remedy?: (refusal: Refusal) => Child }} [otherwise]
 */
export function answerPane(inquiry, show, { idle, remedy } = {}) {
  const body = h("div", { class: "lab-answer", tabindex: -1 });
  const retry = () => button(t("try-again"), () => inquiry.again());

  const gist = () => body.querySelector(".lab-lead:not([role=alert])")?.textContent ?? "";

  function contents() {
    const { answer, refusal, state } = inquiry;
    if (answer) return show(answer);
    if (state === "cancelled") return h("div", { class: "lab-card" }, h("p", {}, t("lab.cancelled")), retry());
    if (!refusal) return idle?.();
    const isDoubt = refusal instanceof LabRefusal && refusal.code.startsWith("several_") && refusal.ways.length > 0;
    const cause = h("p", { class: isDoubt ? "lab-lead" : "fault", role: "alert" }, refusalOf(refusal));
    return h("div", { class: "lab-card" }, cause, PASSING.includes(refusal.code) && retry(), remedy?.(refusal));
  }

  inquiry.on("outcome", () => {
    const focused = body.contains(document.activeElement);
    const before = gist();
    fill(body, contents());
    if (gist() && gist() !== before) announce(gist());
    if (focused) body.focus({ preventScroll: true });
  });
  inquiry.on("change", () => set(body, { "aria-busy": inquiry.busy && !inquiry.improving }));
  return h("div", {}, fill(body, contents()), progressBar(inquiry));
}

/** It shows only once a run has taken a moment. @param {Inquiry<any>} inquiry */
export function progressBar(inquiry) {
  return drawn(inquiry, () => {
    const { state, done, improving } = inquiry;
    const shown = state === "waiting" || state === "running";
    const doing = improving ? "solving" : state === "waiting" ? "waiting" : done ? "sampling" : "working";
    return h(
      "div",
      { class: "lab-progress", hidden: !shown },
      h("span", { role: "status" }, shown && t(`lab.progress.${doing}`)),
      h("progress", {
        value: done || null,
        "aria-label": t("lab.progress.label"),
        title: done ? percent(done, 0) : null,
      }),
      button(t("cancel"), () => inquiry.cancel()),
    );
  });
}
