/** A question that changes, and the latest answer to it. */

/** @import { Following } from "./requests.js" */

import { Refusal } from "../net/http.js";
import { Live } from "../net/live.js";

/** @template Answer @extends {Live<{ change: void, outcome: void }>} */
export class Run extends Live {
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
  #latest = new AbortController();

  /** @param {AbortSignal} signal It ends with the screen or the sheet that it is for. */
  constructor(signal) {
    super();
    signal.addEventListener("abort", () => this.close());
    addEventListener("online", () => this.refusal?.code === "unreachable" && this.again(), { signal });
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
    this.#latest.abort();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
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
    this.#latest.abort();
    if (this.improving) this.#become("idle");
    else this.#end("cancelled");
  }

  /** Drop the question and its answer, since there is now nothing to ask. */
  clear() {
    this.#latest.abort();
    this.#end("idle");
  }

  close() {
    this.#latest.abort();
    super.close();
  }

  /** @param {Run<Answer>["state"]} state @param {Answer} [answer] @param {Refusal} [refusal] */
  #end(state, answer, refusal) {
    [this.answer, this.refusal] = [answer, refusal];
    this.#become(state);
    this.emit("outcome");
  }

  /** @param {Run<Answer>["state"]} state */
  #become(state) {
    this.state = state;
    this.emit("change");
  }
}
