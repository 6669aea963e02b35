/** The stacks on the cloth. Each keeps its element from one drawing to the next. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Pile } from "./piles.js" */
/** @import { Plan, Point } from "./plan.js" */

import { cents } from "../core/money.js";
import { fill, h, patch, reducedMotion, set } from "../ui/dom.js";
import { badge, colourLook, faceValue, guestLook, repeated, stackIcon, valueLooks } from "./chip.js";
import { calledRings, crowdPiles, hiddenNumbers } from "./crowd.js";
import { keyOf, offTheRacetrack, pilesOf } from "./piles.js";
import { arrange, byBox } from "./sharing.js";
import { slideStacks } from "./sliding.js";

/** @typedef {Pile & Point & { element: HTMLElement, face: string, icon: Element }} Stack */

/** Others' stacks are smaller, so that a player finds their own at a glance. */
const OTHERS = 0.8;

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

  /** @param {Plan} plan @param {boolean} animated */
  draw(plan, animated) {
    const before = this.#shown;
    this.#shown = new Map();
    const { seat } = this.#cloth;
    const { crowded } = seat;
    const piles = offTheRacetrack(seat, pilesOf(seat));
    /** @param {Pile} pile */
    const inFull = (pile) => !crowded || pile.guest.id === seat.guestId;
    const sharing = byBox(plan, piles.filter(inFull));
    const crowd = byBox(
      plan,
      piles.filter((pile) => !inFull(pile)),
    );
    const others = piles.filter(({ guest }) => guest.id !== seat.guestId).map((pile) => [keyOf(pile), pile.fate]);
    const signed = JSON.stringify([seat.calls, seat.guestId, crowded, others]);
    if (!animated || signed !== this.#signed) {
      const signs = [calledRings(seat, plan), crowdPiles(seat, plan, crowd), hiddenNumbers(sharing, seat)];
      patch(this.#signs, h("div", { class: "signs", "aria-hidden": true }, ...signs));
    }
    this.#signed = signed;
    const groups = [...sharing].map(([box, piles]) => {
      const own = piles.every((pile) => pile.guest.id === this.#cloth.seat.guestId);
      return { box, piles, count: piles.length, own };
    });
    for (const group of groups) {
      const places = arrange(group, groups, plan);
      for (const [nth, pile] of group.piles.entries()) this.#put(pile, places[nth], before.get(keyOf(pile)));
    }
    this.element.classList.toggle(
      "shared",
      groups.some(({ own }) => !own),
    );
    if (animated && !reducedMotion() && !document.hidden) slideStacks(this.#cloth, before, this.#shown);
    for (const [key, { element }] of before)
      if (!this.#shown.has(key) && !element.hasAttribute("data-leaving")) element.remove();
  }

  /** @param {Pile} pile @param {Point & { size: number }} place @param {Stack | undefined} old */
  #put(pile, place, old) {
    const { seat } = this.#cloth;
    const { guest, amount } = pile;
    const own = guest.id === seat.guestId;
    const { x, y } = place;
    const size = own || !seat.guestId ? place.size : Math.min(place.size, OTHERS * this.#cloth.plan.chip);
    const looks = looksOf(seat, pile);
    // In a crowd, a tall stack would hide the one behind it.
    if (size < this.#cloth.plan.chip) looks.splice(2);
    const text = own ? faceValue(amount) : badge(guest);
    const face = [looks, text].join();
    const element = old?.element ?? this.element.appendChild(h("div"));
    const icon = old?.face === face ? old.icon : stackIcon(looks, text);
    if (icon !== old?.icon) fill(element, icon);
    set(element, {
      class: `stack ${own ? "own" : "other"}${pile.fate === "won" ? " won" : ""}`,
      "data-on": pile.position,
      "data-prison": pile.imprisoned,
      style: { left: `${x}px`, top: `${y}px`, "font-size": `${size}px`, "z-index": Math.round(y) },
    });
    this.#shown.set(keyOf(pile), { ...pile, x, y, element, face, icon });
  }
}

/** A stack's chips, from the bottom up. Another guest's value chips all have that guest's look. @param {Seat} seat @param {Pile} pile */
function looksOf({ house, guestId }, { guest, chips, amount }) {
  if (chips === "colour" && guest.rack)
    return repeated(colourLook(guest.rack.colour), Math.ceil(amount / cents(guest.rack.value)));
  const looks = valueLooks(house, amount);
  return guest.id === guestId ? looks : repeated(guestLook(guest), looks.length);
}
