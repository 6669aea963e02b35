/** A system that is being followed, and what the server says about it after the spins so far. */

/** @import { NextBet, Placed } from "../lab/answers.js" */

import { cents } from "../core/money.js";
import { loadWords } from "../core/text.js";
import { answerFrom } from "../lab/requests.js";
import { Refusal, request, worthRepeating } from "../net/http.js";
import { Live } from "../net/live.js";
import { load } from "../ui/loading.js";

/** Milliseconds before a question is asked again, when the server cannot be reached. */
const RETRY = 2000;

/**
 * What to follow. `system` is a built-in system's name or the keys of a steps file, and `terms` are the lab's.
 * @typedef {{ system: string | object, title: string, terms: Record<string, string | number> & { bankroll: string } }} Choice
 */
/** Where to ask: the path of the routes, the token, and the house if the path names no table. @typedef {{ path: string, token: string, house?: string | object }} Source */

/** Load the words and the styles that all of this folder uses. */
export function prepare() {
  return load(() => Promise.all(["follow", "lab", "steps", "simulation"].map(loadWords)), "follow/follow.css");
}

/** The next bet after some spins. Throws a Refusal. @param {Source} source @param {Choice} choice @returns {Promise<NextBet>} */
export function askNext({ path, token, house }, { system, terms }, spins = "") {
  return request(`${path}/next`, { token, body: { house, system, terms, spins } });
}

/** Amounts by position, in cents. @param {Record<string, string>} amounts */
export function inCents(amounts) {
  return Object.fromEntries(Object.entries(amounts).map(([position, amount]) => [position, cents(amount)]));
}

/**
 * One session of a system. It is given the whole list of spins whenever that changes, and asks the server the rest.
 * @extends {Live<{ change: void }>}
 */
export class Session extends Live {
  /** The latest answer, which may be about earlier spins. @type {NextBet | undefined} */
  latest;
  /** Where the session stood among the lab's. It is a simulation, so it may be a few spins behind. @type {Placed | undefined} */
  standing;
  /** Why there is no `next`. @type {Refusal | undefined} */
  refusal;
  /** The spins that were last given, those that `latest` is about, and those that `standing` was asked about. @type {Record<string, string | undefined>} */
  #spins = {};
  #isPlacing = false;
  #source;

  /** @param {Source} source @param {Choice} choice */
  constructor(source, choice) {
    super();
    this.#source = source;
    this.choice = choice;
  }

  /** The answer for the spins that were last given, once it has come. */
  get next() {
    return this.#spins.answered === this.#spins.given ? this.latest : undefined;
  }

  /** @param {string[]} spins Each is a pocket, or a lucky number with its odds, such as "17=499". */
  see(spins) {
    const text = spins.join(" ");
    if (text === this.#spins.given) return;
    this.#spins.given = text;
    this.refusal = undefined;
    this.#ask(text);
    this.emit("change");
  }

  /** @param {string} spins */
  async #ask(spins) {
    const isWanted = () => spins === this.#spins.given && !this.signal.aborted;
    if (!isWanted()) return;
    try {
      const answer = await askNext(this.#source, this.choice, spins);
      if (!isWanted()) return;
      [this.latest, this.#spins.answered, this.refusal] = [answer, spins, undefined];
      this.#place();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isWanted()) return;
      this.refusal = error;
      if (worthRepeating(error.status)) setTimeout(() => this.#ask(spins), RETRY);
    }
    this.emit("change");
  }

  /** Ask where the session stands. Only one such question is under way at a time, and the bets never wait for it. */
  async #place() {
    const spins = this.#spins.answered;
    if (this.#isPlacing || spins === this.#spins.placed || this.signal.aborted) return;
    this.#spins.placed = spins;
    if (!spins) {
      this.standing = undefined;
      return this.emit("change");
    }
    const [{ path, token, house }, { system, terms }] = [this.#source, this.choice];
    const body = new Blob([JSON.stringify({ house, system, terms, spins })], { type: "application/json" });
    this.#isPlacing = true;
    try {
      this.standing = await answerFrom(`${path}/standing`, token, body, { signal: this.signal });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.standing = undefined;
      if (worthRepeating(error.status)) {
        this.#spins.placed = undefined;
        await new Promise((done) => setTimeout(done, 3 * RETRY));
      }
    }
    this.#isPlacing = false;
    this.emit("change");
    this.#place();
  }
}
