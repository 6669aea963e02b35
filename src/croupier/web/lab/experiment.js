/** What "Test a system" is asking: its systems and terms, as an address carries them and as the server takes them. */

/** @import { HouseDraft, HouseSummary, HouseView } from "../protocol.js" */
/** @import { Catalogue, Drawn, Simulated } from "./answers.js" */
/** @import { Chosen, Drawing } from "./drawn-system.js" */
/** @import { Following } from "./requests.js" */

import { t } from "../core/text.js";
import { ownRefusal, Refusal } from "../net/http.js";
import { Live } from "../net/live.js";
import { checkWhole, keysOf, newDrawing } from "./drawn-system.js";
import { houseOf, packed, unpacked } from "./links.js";
import { ask, lookUp } from "./requests.js";
import { Run } from "./run.js";
import { keepForTab, keptDrawings, keptForTab, upgraded } from "./storage.js";
import { systemTitle } from "./wording.js";

/** @typedef {{ catalogue: Catalogue, houses: HouseSummary[], signal: AbortSignal }} Lab */

/** The terms of play, by the names that `croupier.lab.simulate` gives them. */
const TERMS = "on unit bankroll spins goal stop_loss max_bet at_max when_short on_zero".split(" ");
/** The kinds of question that spin a wheel of their own, which may be biased. */
const SIMULATED = ["simulate", "vary", "watch"];
/** Among the houses to choose from, the name of the one that came with the link. */
const OWN = "";

/** Solving cannot be interrupted, so it waits this long to see whether the question changes again. */
const SETTLING = 1500;

/** The question on the screen, with the run that answers it. @extends {Live<{ change: void }>} */
export class Experiment extends Live {
  /** @type {Chosen[]} */
  systems = ["martingale"];
  /** A term that is left out has the command's default. @type {Record<string, string>} */
  terms = {};
  seed = 1;
  /** The text of `--bias`. One that was estimated from spins holds only for their `wheel`. @type {{ chances: string, wheel?: string } | null} */
  bias = null;
  /** What became of the link that led here, if it could not be followed whole. */
  note = "";
  /** A house that the server does not offer. @type {HouseDraft | undefined} */
  #own;
  /** The address that the question first came from. */
  #origin = location.hash;

  /** @param {Lab} lab */
  constructor({ catalogue, houses, signal }) {
    super();
    this.catalogue = catalogue;
    this.houses = houses;
    /** @type {string} */
    this.house = houses[0].name;
    /** @type {Run<Simulated>} */
    this.run = new Run(signal);
    signal.addEventListener("abort", () => this.close());
    this.run.on("outcome", () => {
      // When the server is busy, the sample is not followed by the slower exact answer.
      if (!this.run.answer?.may_be_solved || this.run.waited) return;
      const solving = this.question("simulate", { exact: true });
      this.run.ask((following) => ask(solving, following), { improving: true, pause: SETTLING });
    });
  }

  get titles() {
    return this.systems.map((system) => systemTitle(system));
  }

  /** The host's own house, while it is the one that is chosen. */
  get ownHouse() {
    return this.house === OWN ? this.#own : undefined;
  }

  /** @returns {Promise<HouseView>} */
  async houseView() {
    return this.ownHouse?.house ?? lookUp(`house?${new URLSearchParams({ name: this.house })}`);
  }

  /** Whether any of the systems leaves it to the player what to bet on. */
  get takesBet() {
    return this.catalogue.systems.some(({ name, takes_bet }) => takes_bet && this.systems.includes(name));
  }

  /** Whether any of the systems is a steps file, and so has a level. */
  get hasSteps() {
    const files = this.catalogue.systems.filter(({ keys }) => keys).map(({ name }) => name);
    return this.systems.some((system) => typeof system !== "string" || files.includes(system));
  }

  /** The goal that was typed. If there is none, and a system needs one, it is to double the bankroll. */
  get goal() {
    const { goal, bankroll = "100" } = this.terms;
    const isNeeded = this.catalogue.systems.some(({ name, needs_goal }) => needs_goal && this.systems.includes(name));
    return goal ?? (isNeeded ? String(2 * Number(bankroll) || 200) : undefined);
  }

  get chosenHouse() {
    return this.houses.find(({ name }) => name === this.house) ?? this.houses[0];
  }

  /** Play on a wheel that was estimated from spins, at a house that has such a wheel. @param {string} chances @param {string} wheel */
  playEstimated(chances, wheel) {
    this.bias = { chances, wheel };
    this.house = [this.chosenHouse, ...this.houses].find((house) => house.wheel === wheel)?.name ?? this.house;
  }

  /** @param {string} kind @param {object} [more] */
  question(kind, more = {}) {
    const { on, spins, ...rest } = this.terms;
    const terms = {
      ...(on && this.takesBet && { on }),
      ...rest,
      goal: this.goal,
      ...(spins && { spins: Number(spins) }),
    };
    const systems = this.systems.map((system) => keysOf(system, this.catalogue));
    const bias = SIMULATED.includes(kind) && this.bias;
    const wheel = bias && { bias: bias.chances };
    return { kind, house: this.ownHouse?.rules ?? this.house, systems, terms, seed: this.seed, ...wheel, ...more };
  }

  /** Refuse what the server could only call malformed. */
  checkAskable() {
    if (!/^\d{0,15}$/.test(this.terms.spins ?? "")) throw ownRefusal("spins_not_whole");
    for (const system of this.systems) checkWhole(system);
  }

  /** An estimated bias gives most pockets a chance, so on another wheel it would mean something else. */
  #checkWheel() {
    const [recorded, { wheel }] = [this.bias?.wheel, this.chosenHouse];
    if (recorded && recorded !== wheel)
      throw new Refusal({ code: "estimated_wheel", message: "", details: { recorded } }, 0);
  }

  /** Keep the question for this tab, and ask it. @param {number} [pause] How long to wait for another change. */
  changed(pause = 0) {
    const { house, systems, terms, seed, bias } = this;
    keepForTab("question", { origin: this.#origin, own: this.#own, asked: { house, systems, terms, seed, bias } });
    /** @param {Following} following */
    const send = async (following) => {
      this.checkAskable();
      this.#checkWheel();
      return ask(this.question("simulate"), following);
    };
    this.run.ask(send, { pause });
    this.emit("change");
  }

  /** The address of this question. A drawn system travels in it as the keys of its steps file. */
  get address() {
    const address = new URLSearchParams({ lab: "system", ...this.terms });
    if (this.ownHouse) address.set("rules", packed(this.ownHouse.rules));
    else address.set("house", this.house);
    if (this.seed !== 1) address.set("seed", String(this.seed));
    if (this.bias) address.set("bias", this.bias.chances);
    if (this.bias?.wheel) address.set("estimated", this.bias.wheel);
    for (const system of this.systems)
      if (typeof system === "string") address.append("system", system);
      else address.append("steps", packed(keysOf(system, this.catalogue)));
    return address;
  }

  /**
   * Take up the question of an address. After a reload, or at an address that asks nothing, the question that was under
   * way in this tab goes on instead.
   * @param {URLSearchParams} address
   */
  async follow(address) {
    const { origin, own, asked } = keptForTab("question") ?? {};
    // A link that is followed again has a new entry in the history, and gives its own question again.
    const isReturn = [...address].length === 1 || (history.state && origin === location.hash);
    if (!history.state) history.replaceState({ asked: true }, "");
    if (isReturn && asked && (asked.house === OWN || this.#offers(asked.house))) {
      Object.assign(this, asked);
      this.#origin = origin;
      if (own) this.#offerOwn(own);
      // Another tab may have changed a system since.
      this.systems = this.systems.map((each) =>
        typeof each === "string" ? each : (keptDrawings().find(({ id }) => id === each.id) ?? upgraded(each)),
      );
      return;
    }
    const house = await this.#linkedHouse(address);
    if (house !== null && this.#offers(house)) this.house = house;
    else this.note = t("lab.other-house");
    for (const name of TERMS) if (address.get(name)) this.terms[name] = String(address.get(name));
    this.seed = Number(/^\d{1,9}$/.exec(address.get("seed") ?? "")?.[0] ?? 1);
    const [chances, wheel] = [address.get("bias"), address.get("estimated")];
    if (chances && wheel) this.playEstimated(chances, wheel);
    else if (chances) this.bias = { chances };
    const named = [...address].filter(([name, value]) => value && ["system", "steps", "slip"].includes(name));
    const systems = [];
    for (const [name, value] of named.slice(0, this.catalogue.most_compared))
      systems.push(await this.#linked(name, value));
    if (systems.length) this.systems = systems;
  }

  /**
   * A steps file as chips: from its `keys`, from a `slip`, or from a file.
   * @param {{ keys?: object, slip?: string, name?: string, fit_to?: string }} source @param {Blob} [file]
   * @returns {Promise<Drawing>}
   */
  async drawingFrom(source, file) {
    const house = this.ownHouse?.rules ?? this.house;
    /** @type {Drawn} */
    const { drawing, unit } = await ask({ kind: "draw", house, ...source }, this, file);
    if (unit && Number(unit) !== 1) this.terms.unit = unit;
    const title =
      drawing.title || (source.slip ? t("lab.my-slip") : (source.name ?? "").replace(/\.toml$/i, "").slice(0, 80));
    /** @param {Drawn["drawing"]} each */
    const written = (each) => JSON.stringify([keysOf(each, this.catalogue), each.comments]);
    const known = keptDrawings().find((each) => written(each) === written({ ...drawing, title }));
    return known ?? newDrawing({ ...drawing, title });
  }

  /** A copy of a ready-made system to change, with stakes that the table takes. @param {object} keys @param {string} title */
  copyOf(keys, title) {
    return this.drawingFrom({ keys: { ...keys, title, notes: [] }, fit_to: this.terms.unit ?? "1" });
  }

  /** @param {string} name @param {string} value @returns {Promise<Chosen>} */
  async #linked(name, value) {
    if (name === "slip") return this.drawingFrom({ slip: value });
    if (name === "steps") return this.drawingFrom({ keys: unpacked(value), name: "link" });
    if (this.catalogue.systems.some((system) => system.name === value)) return value;
    throw ownRefusal("broken_link");
  }

  /** The name of an address's house, or null if it cannot be had. An own house joins those to choose from. @param {URLSearchParams} address */
  async #linkedHouse(address) {
    try {
      const house = (await houseOf(address)) ?? this.house;
      if (typeof house === "string") return house;
      this.#offerOwn(house);
      return OWN;
    } catch (error) {
      if (error instanceof Refusal && error.code !== "unreachable") return null;
      throw error;
    }
  }

  /** @param {HouseDraft} own */
  #offerOwn(own) {
    this.#own = own;
    this.houses = [{ ...own.house, name: OWN }, ...this.houses];
  }

  /** @param {string} house */
  #offers(house) {
    return this.houses.some(({ name }) => name === house);
  }
}
