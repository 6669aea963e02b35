/** A question's stacks on the cloth, with their figures in chips, and in words for a screen reader. */

/** @import { Spot } from "../cloth/plan.js" */
/** @import { Pile } from "../cloth/stacks.js" */
/** @import { Stack } from "./answers.js" */
/** @import { Study } from "./study.js" */

import { colourLook, valueLook } from "../cloth/chip.js";
import { Cloth } from "../cloth/cloth.js";
import { rowOf } from "../cloth/plan.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { placeName } from "../core/wording.js";
import { fill, h } from "../ui/dom.js";

/**
 * @typedef {object} View
 * @property {Stack[]} stacks
 * @property {number} chip What one chip is worth, in cents.
 * @property {string | null} pocket
 * @property {boolean} close Whether only the rows around the pocket are shown.
 * @property {string | null} colour The colour that is asked about. Other stacks have a dark face.
 */

const TALLEST = 3;

/** A cloth for a pupil, which shows the stacks of a question. */
export class Diagram {
  #spoken = h("p", { class: "unseen" });
  /** @type {View} */
  #view = { stacks: [], chip: 100, pocket: null, close: false, colour: null };
  /** @type {string[]} */
  #lit = [];

  /** @param {Pick<Study, "house" | "layout">} study */
  constructor({ house, layout }) {
    this.cloth = new Cloth({ house, layout, viewer: "pupil" });
    // Two quick taps on one position lay two chips.
    this.cloth.toggleAttribute("data-repeats", true);
    this.cloth.querySelector(".stacks")?.setAttribute("aria-hidden", "true");
    this.cloth.addEventListener("render", () => this.light(this.#lit));
    this.element = h("div", { class: "diagram" }, this.cloth, this.#spoken);
  }

  /** @param {Partial<View>} change */
  show(change) {
    this.#view = { ...this.#view, ...change };
    const { stacks, pocket, close, chip } = this.#view;
    this.cloth.show({ piles: stacks.map((stack) => this.#pileOf(stack)), pocket, closeUp: close });
    const spoken = stacks.map(({ position, stake, colour, imprisoned }) =>
      t(imprisoned ? "school.stack-in-prison" : "school.stack", {
        colour: t(colour ? `colour.${colour}` : "rack.label"),
        chips: money(Math.round((100 * stake) / chip)),
        position: placeName(position),
      }),
    );
    fill(this.#spoken, spoken.sort().join(" "));
  }

  /** Whether a position is in view. A close-up shows the rows on either side of the number. @param {Spot} spot */
  shows({ pockets }) {
    const { close, pocket } = this.#view;
    return !close || !pocket || pockets.every((each) => Math.abs(rowOf(each) - rowOf(pocket)) <= 1);
  }

  /** Light some positions: their stacks, and the numbers that they cover. @param {string[]} names */
  light(names) {
    this.#lit = names;
    this.cloth.light(names.flatMap((name) => (/^\d/.test(name) ? name.split("/") : name)));
    for (const stack of this.cloth.querySelectorAll(".stack"))
      stack.classList.toggle("lit", names.includes(stack.getAttribute("data-on") ?? ""));
  }

  /** Each chip counts as 1, so that the figure on a stack is its number of chips. @param {Stack} stack @returns {Pile} */
  #pileOf({ position, stake, colour, imprisoned }) {
    const { chip, colour: asked } = this.#view;
    return {
      position,
      imprisoned,
      amount: Math.round((100 * stake) / chip),
      chips: colour,
      other: asked && colour !== asked ? { id: colour, label: colour } : undefined,
      look: colour ? colourLook(colour) : valueLook(this.cloth.state.house, chip),
      count: Math.min(Math.ceil(stake / chip), TALLEST),
    };
  }
}

/** Stacks of one colour. @param {Record<string, number>} stakes By position. @returns {Stack[]} */
export function stacksOf(stakes, colour = "blue") {
  return Object.entries(stakes).map(([position, stake]) => ({ position, stake, colour, imprisoned: false }));
}
