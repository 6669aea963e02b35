/** How stacks come and go: dropped, paid, imprisoned, swept and taken back. */

/** @import { Cloth } from "./cloth.js" */
/** @import { Point } from "./plan.js" */
/** @import { Pile, Stack } from "./stacks.js" */

import { fill, set } from "../ui/dom.js";

const DROP = { duration: 130, easing: "ease-in" };
const SLIDE = { duration: 520, easing: "cubic-bezier(0.5, 0, 0.6, 1)" };

/** What tells one pile from another, from one rendering to the next. @param {Pile} pile */
export function keyOf({ other, position, chips, imprisoned }) {
  return [other?.id, position, chips, Boolean(imprisoned)].join(" ");
}

/**
 * Show how one set of stacks became another. What is marked `data-leaving` removes itself when it has arrived.
 * @param {Cloth} cloth @param {Map<string, Stack>} before @param {Map<string, Stack>} after
 */
export function slideStacks(cloth, before, after) {
  /** @param {Stack} stack @param {Map<string, Stack>} other */
  const largerThanIn = (stack, other) => stack.amount > (other.get(keyOf(stack))?.amount ?? 0);
  const grown = [...after.values()].filter((stack) => largerThanIn(stack, before));
  const shrunk = [...before.values()].filter((stack) => largerThanIn(stack, after));

  for (const stack of grown) {
    const old = before.get(keyOf(stack));
    const caught = stack.imprisoned && before.get(keyOf({ ...stack, imprisoned: false }));
    if (caught) slide(stack.element, stack, caught, { direction: "reverse" });
    else if (old && stack.fate === "won") pay(cloth, stack, old);
    else stack.element.animate([{ transform: "translateY(-22%) scale(1.16)" }, {}], DROP);
  }

  for (const old of shrunk) {
    const moved = grown.some((stack) => stack.other?.id === old.other?.id && (!old.fate || stack.imprisoned));
    if (moved && old.fate !== "lost") continue;
    const element = leaving(after.has(keyOf(old)) ? copyOf(old) : old.element);
    slide(element, old, destination(cloth, old), { fading: true }).then(() => element.remove());
  }
}

/**
 * The figure counts the stake too, so it shows only once the winnings have reached it.
 * @param {Cloth} cloth @param {Stack} stack @param {Stack} old
 */
async function pay(cloth, stack, old) {
  const stake = leaving(copyOf(old));
  set(stack.element, { "data-arriving": true });
  await slide(stack.element, stack, cloth.dealer, { direction: "reverse", fading: true });
  set(stack.element, { "data-arriving": null });
  stake.remove();
}

/** Another guest's chips fade where they lie. @param {Cloth} cloth @param {Stack} stack */
function destination(cloth, stack) {
  if (stack.fate === "lost") return cloth.dealer;
  return stack.other ? stack : cloth.home;
}

/** A stack as it last looked, beside what it has become. @param {Stack} stack */
function copyOf({ element, icon }) {
  const copy = fill(/** @type {HTMLElement} */ (element.cloneNode()), icon.cloneNode(true));
  element.after(copy);
  return copy;
}

/** @param {HTMLElement} element */
function leaving(element) {
  return set(element, { "data-on": null, "data-leaving": true });
}

/**
 * @param {HTMLElement} element @param {Point} from @param {Point} to
 * @param {{ direction?: PlaybackDirection, fading?: boolean }} how
 */
function slide(element, from, to, { direction = "normal", fading = false }) {
  const end = { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px)`, opacity: fading ? 0 : 1 };
  const frames = [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.75 }, end];
  const animation = element.animate(frames, { ...SLIDE, direction });
  return new Promise((done) => {
    animation.onfinish = animation.oncancel = done;
  });
}
