/** The stacks on the cloth. Each keeps its element from one rendering to the next, so that it can slide. */

/** @import { PayoutLineView } from "../protocol.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Point } from "./plan.js" */

import { fill, h, patch, reducedMotion, set } from "../ui/dom.js";
import { faceValue, repeated, stackIcon, valueLooks } from "./chip.js";
import { calledRings, crowdPiles, hiddenNumbers } from "./crowd.js";
import { arrange, arrangeClearOfPrint, byBox, isCramped } from "./sharing.js";
import { keyOf, slideStacks } from "./sliding.js";

/**
 * One person's chips of one sort on one position.
 * @typedef {object} Pile
 * @property {string} position
 * @property {number} amount In cents.
 * @property {{ id: string, label: string }} [other] Whose they are, unless they are the viewer's own.
 * @property {number} [players] How many players it stands for, if it is a whole crowd's.
 * @property {string} [chips] Their sort, which tells apart one person's piles on a position.
 * @property {boolean} [imprisoned]
 * @property {PayoutLineView["fate"]} [fate]
 * @property {string} [look] The look of every chip. By default they are the house's value chips.
 * @property {number} [count] How many chips to show. By default, as many value chips as make the amount.
 * @property {string} [face] The text on the top chip. By default it is the amount.
 */
/** A pile as it has been rendered. @typedef {Pile & Point & { element: HTMLElement, shape: string, icon: Element }} Stack */

/** Others' stacks are smaller, so that a player finds their own at a glance. */
const OTHERS = 0.8;
/** A pupil's stacks are `wanted` so many pixels wide where there is room, and never less than `least`. */
const LEGIBLE = { wanted: 30, least: 21 };

export class Stacks {
  #signs = h("div");
  /** All that the signs depend on, besides the plan. */
  #signed = "";
  element = h("div", { class: "stacks" }, this.#signs);
  /** @type {Map<string, Stack>} */
  #shown = new Map();
  #cloth;

  /** @param {Cloth} cloth */
  constructor(cloth) {
    this.#cloth = cloth;
  }

  /** @param {boolean} samePlan Whether the plan is the one that they were last rendered on. */
  render(samePlan) {
    const before = this.#shown;
    this.#shown = new Map();
    const { piles, called, crowded, viewer } = this.#cloth.state;
    const isPupil = viewer === "pupil";
    const { plan } = this.#cloth;
    const cramped = viewer === "player" && isCramped(plan);
    const others = piles.filter((pile) => pile.other);
    const sharing = byBox(plan, crowded ? piles.filter((pile) => !pile.other) : piles);

    const signed = JSON.stringify([
      called,
      viewer,
      crowded,
      others.map((pile) => [keyOf(pile), pile.fate, pile.players]),
    ]);
    if (!isPupil && (!samePlan || signed !== this.#signed)) {
      const crowd = crowdPiles(plan, byBox(plan, crowded ? others : []), viewer === "player");
      const signs = [calledRings(plan, called), crowd, hiddenNumbers(cramped ? new Map() : sharing)];
      patch(this.#signs, h("div", { class: "signs", "aria-hidden": true }, ...signs));
    }
    this.#signed = signed;

    const groups = [...sharing].map(([box, piles]) => {
      const own = viewer === "player" && piles.every((pile) => !pile.other);
      return { box, piles, count: piles.length, own };
    });
    const sizes = isPupil ? { ...plan, chip: Math.max(plan.chip, LEGIBLE.wanted) } : plan;
    for (const group of groups) {
      const own = group.piles.map((pile) => !pile.other);
      const places = cramped && !group.own ? arrangeClearOfPrint(group.box, own, plan) : arrange(group, groups, sizes);
      for (const [nth, pile] of group.piles.entries()) this.#put(pile, places[nth], before.get(keyOf(pile)));
    }
    this.element.classList.toggle("shared", !isPupil && groups.some(({ own }) => !own));

    if (samePlan && !isPupil && !reducedMotion() && !document.hidden) slideStacks(this.#cloth, before, this.#shown);
    for (const [key, { element }] of before)
      if (!this.#shown.has(key) && !element.hasAttribute("data-leaving")) element.remove();
  }

  /** @param {Pile} pile @param {Point & { size: number }} place @param {Stack | undefined} old */
  #put(pile, { x, y, size }, old) {
    const { state, plan } = this.#cloth;
    let width = size;
    if (state.viewer === "player" && pile.other) width = Math.min(size, OTHERS * plan.chip);
    if (state.viewer === "pupil") width = Math.max(size, LEGIBLE.least);
    const values = valueLooks(state.house, pile.amount);
    const looks = pile.look ? repeated(pile.look, pile.count ?? values.length) : values;
    // Where stacks lie close together, a tall one would hide the one behind it.
    if (width < plan.chip) looks.splice(2);
    const text = pile.face ?? faceValue(pile.amount);
    const shape = [looks, text].join();
    const element = old?.element ?? this.element.appendChild(h("div"));
    const icon = old?.shape === shape ? old.icon : stackIcon(looks, text);
    if (icon !== old?.icon) fill(element, icon);
    set(element, {
      class: `stack ${pile.other ? "other" : "own"}${pile.fate === "won" ? " won" : ""}`,
      "data-on": pile.position,
      "data-chips": pile.chips,
      "data-prison": pile.imprisoned,
      style: { left: `${x}px`, top: `${y}px`, "font-size": `${width}px`, "z-index": Math.round(y) },
    });
    this.#shown.set(keyOf(pile), { ...pile, x, y, element, shape, icon });
  }
}
