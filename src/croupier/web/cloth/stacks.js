/** The stacks on the cloth, and how they come and go. */

/** @import { Cloth } from "./cloth.js" */
/** @import { Pile } from "./piles.js" */
/** @import { Box, Plan, Point } from "./plan.js" */

import { fill, h, reducedMotion, set } from "../core/dom.js";
import { cents } from "../core/money.js";
import { badge, faceValue, guestLook, repeated, stackIcon, valueLooks } from "./chip.js";
import { keyOf, pilesOf } from "./piles.js";
import { arrange } from "./sharing.js";

/** @typedef {Pile & Point & { element: HTMLElement, face: string, icon: Element }} Stack */

/** Others' stacks are smaller, so that a player finds their own at a glance. */
const OTHERS = 0.8;

export class Stacks {
  element = h("div", { class: "stacks" });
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
    /** @type {Map<Box, Pile[]>} */
    const sharing = new Map();
    for (const pile of pilesOf(this.#cloth.seat)) {
      const box = /** @type {Box} */ ((pile.imprisoned ? plan.prisons : plan.spots).get(pile.position));
      sharing.set(box, [...(sharing.get(box) ?? []), pile]);
    }
    const groups = [...sharing].map(([box, piles]) => {
      const own = piles.every((pile) => pile.guest.id === this.#cloth.seat.guestId);
      return { box, piles, count: piles.length, own };
    });
    for (const group of groups) {
      const places = arrange(group, groups, plan);
      for (const [nth, pile] of group.piles.entries()) this.#put(pile, places[nth], before.get(keyOf(pile)));
    }
    for (const [key, old] of before) if (!this.#shown.has(key)) old.element.remove();
    if (animated && !reducedMotion() && !document.hidden) this.#animate(before);
  }

  /** @param {Pile} pile @param {Point & { size: number }} place @param {Stack | undefined} old */
  #put(pile, place, old) {
    const { seat } = this.#cloth;
    const { guest, amount, chips } = pile;
    const own = guest.id === seat.guestId;
    const { x, y } = place;
    const size = own || !seat.guestId ? place.size : Math.min(place.size, OTHERS * this.#cloth.plan.chip);
    const marked = chips === "colour" && guest.rack ? cents(guest.rack.value) : 0;
    const face = [amount, own, size, marked, guest.rack?.colour].join();
    if (old?.face === face && old.x === x && old.y === y && old.fate === pile.fate) {
      this.#shown.set(keyOf(pile), old);
      return;
    }
    const inValues = valueLooks(seat.house, amount);
    const look = guestLook(guest, marked ? seat.table.id : null);
    const looks = marked
      ? repeated(look, Math.ceil(amount / marked))
      : own
        ? inValues
        : repeated(look, inValues.length);
    const text = own ? faceValue(amount) : badge(guest);
    // In a crowd, a tall stack would hide the one behind it.
    const tallest = size < this.#cloth.plan.chip ? 2 : undefined;

    const element = old?.element ?? this.element.appendChild(h("div"));
    const icon = stackIcon(looks.slice(0, tallest), text);
    fill(element, icon);
    set(element, {
      class: `stack ${own ? "own" : "other"}${pile.fate === "won" ? " won" : ""}`,
      "data-on": pile.position,
      "data-guest": guest.id,
      "data-cents": amount,
      "data-prison": pile.imprisoned,
      style: { left: `${x}px`, top: `${y}px`, "font-size": `${size}px`, "z-index": Math.round(y) },
    });
    this.#shown.set(keyOf(pile), { ...pile, x, y, element, face, icon });
  }

  /** @param {Map<string, Stack>} before */
  #animate(before) {
    const { seat, dealer } = this.#cloth;
    const grown = [...this.#shown].filter(([key, now]) => now.amount > (before.get(key)?.amount ?? 0));
    for (const [key, stack] of grown) {
      const freed = stack.imprisoned && before.get(keyOf({ ...stack, imprisoned: false }));
      if (freed) slide(stack.element, stack, freed, { direction: "reverse" });
      else if (stack.fate === "won" && before.has(key)) {
        const standing = this.#fly(/** @type {Stack} */ (before.get(key)));
        slide(stack.element, stack, dealer, { direction: "reverse", fading: true }).then(() => standing.remove());
      } else
        stack.element.animate([{ transform: "translateY(-22%) scale(1.16)" }, {}], {
          duration: 130,
          easing: "ease-in",
        });
    }
    for (const [key, old] of before) {
      const moved = grown.some(([, stack]) => stack.guest.id === old.guest.id && (!old.fate || stack.imprisoned));
      if (old.amount <= (this.#shown.get(key)?.amount ?? 0) || (moved && old.fate !== "lost")) continue;
      const leaving = this.#fly(old);
      const to = old.fate === "lost" ? dealer : old.guest.id === seat.guestId ? this.#cloth.hand : old;
      slide(leaving, old, to, { fading: true }).then(() => leaving.remove());
    }
  }

  /** A stack as it last looked, only there to be seen moving. @param {Stack} stack */
  #fly({ element, icon }) {
    const copy = fill(/** @type {HTMLElement} */ (element.cloneNode()), icon.cloneNode(true));
    return this.element.appendChild(set(copy, { "data-on": null, "data-guest": null, "data-leaving": true }));
  }
}

/**
 * @param {HTMLElement} element @param {Point} from @param {Point} to
 * @param {{ direction?: PlaybackDirection, fading?: boolean }} how
 */
function slide(element, from, to, { direction = "normal", fading = false }) {
  const end = { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px)`, opacity: fading ? 0 : 1 };
  const frames = [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.75 }, end];
  const animation = element.animate(frames, { duration: 520, easing: "cubic-bezier(0.5, 0, 0.6, 1)", direction });
  return new Promise((done) => {
    animation.onfinish = animation.oncancel = done;
  });
}
