/** What the trainee looks at: the cloth, the wheel, a bare number, or a number among its neighbours. */

/** @import { TableView } from "../protocol.js" */
/** @import { Question } from "./answers.js" */
/** @import { Study } from "./study.js" */

import { numberBadge } from "../cloth/numbers.js";
import { t } from "../core/text.js";
import { fill, h, set } from "../ui/dom.js";
import { placeOn } from "../wheel/course.js";
import { drawLight } from "../wheel/drawing.js";
import { Wheel } from "../wheel/wheel.js";
import { Diagram } from "./diagram.js";

/** The part of the classroom that shows a question's scene. */
export class Exhibit {
  element = h("div", { class: "school-exhibit" });
  /** When the ball that is running will rest. */
  rests = 0;
  #well = h("div", { class: "exhibit-wheel" });
  #arc = h("div", { class: "arc" });
  /** @type {Question | undefined} */
  #question;

  /** @param {Study} study @param {AbortSignal} signal */
  constructor(study, signal) {
    this.house = study.house;
    this.diagram = new Diagram(study);
    const watcher = new ResizeObserver(([{ contentRect }]) =>
      set(this.element, { style: { "--side": `${Math.min(contentRect.width, contentRect.height)}px` } }),
    );
    watcher.observe(this.element);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** @param {Question} question */
  show(question) {
    const { scene, pocket, stacks, chip, colour } = question;
    this.#question = question;
    this.diagram.light([]);
    if (scene === "picture" || scene === "cloth") {
      this.#hold(this.diagram.element);
      this.diagram.show({ stacks, chip, pocket, colour, close: scene === "picture" });
      this.rests = 0;
    } else if (scene === "number") this.#hold(h("p", { class: "bare-number", "aria-hidden": true }, pocket));
    else if (scene === "arc") this.#hold(this.#arc);
    else if (pocket && !this.rests) this.#restIn(pocket, question.par > 0 ? Math.random() : 0);
    // After a reload, a question about a ball that is still running finds no wheel left from the throw.
    else if (!this.#well.isConnected && !question.throw)
      this.showWheel(madeUpTable({ phase: "spinning", tally: [], since: Date.now(), deadline: null }));
    if (scene === "wheel" && pocket)
      this.#well.firstElementChild?.setAttribute("aria-label", t("school.ball-in", { pocket }));
  }

  /** Add what the question kept back. */
  reveal() {
    if (!this.#question) return;
    const { scene, pocket, revealed, stacks, parts } = this.#question;
    const [{ form, answer }] = parts;
    if (scene === "arc" && pocket) this.#restIn(pocket, 0);
    else if (scene === "number" && pocket)
      this.#hold(h("p", { class: "bare-number" }, numberBadge(this.house, pocket)));
    else this.diagram.show({ stacks: [...stacks, ...revealed], pocket: form === "marker" ? String(answer) : pocket });
  }

  /** @param {string[]} names Positions on the cloth, or pockets of the wheel. */
  light(names) {
    this.diagram.light(names);
    if (this.#question?.scene === "arc") this.lightPockets(names);
  }

  /** @param {string[]} pockets */
  lightPockets(pockets) {
    const lights = pockets.map((pocket) => {
      const style = { transform: `rotate(${placeOn(this.house, pocket)}turn)` };
      return h("div", { class: "wheel-light named", "data-lit": pocket, style }, drawLight(this.house.pockets.length));
    });
    for (const light of this.#well.querySelectorAll(".named")) light.remove();
    this.#well.querySelector(".wheel-rotor")?.append(...lights);
  }

  /** The number between the neighbours that have been named. @param {string[]} named @param {number} count */
  showArc(named, count) {
    const slots = Array.from({ length: count }, (_, nth) =>
      named[nth]
        ? numberBadge(this.house, named[nth])
        : h("span", { class: `slot ${nth === named.length ? "next" : ""}` }),
    );
    slots.splice(count / 2, 0, h("b", {}, numberBadge(this.house, this.#question?.pocket ?? "")));
    fill(set(this.#arc, { style: { "--slots": slots.length } }), slots);
  }

  /** A wheel of its own for each throw, following a table that exists only here. @param {TableView} table */
  showWheel(table) {
    const wheel = set(new Wheel(), { "aria-label": t("view.wheel") });
    this.#hold(fill(this.#well, wheel));
    wheel.show(this.house, table, Date.now);
    return wheel;
  }

  /** @param {string} pocket @param {number} turn */
  #restIn(pocket, turn) {
    const wheel = this.showWheel(madeUpTable({ phase: "betting", tally: [pocket] }));
    set(wheel, { style: { transform: `rotate(${turn}turn)` } });
  }

  /** @param {Element} scene */
  #hold(scene) {
    if (this.element.firstChild !== scene) fill(this.element, scene);
  }
}

/** As much of a table as the wheel reads. @param {Partial<TableView>} table */
export function madeUpTable(table) {
  return /** @type {TableView} */ ({ id: "school", round: 1, pace: "on-demand", quick: false, ...table });
}
