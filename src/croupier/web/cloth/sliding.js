/** How stacks come and go: dropped, paid, imprisoned, swept and taken back. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Point } from "./plan.js" */
/** @import { Pile, Stack } from "./stacks.js" */

import { fill, set } from "../ui/dom.js";

const DROP = { duration: 130, easing: "ease-in" };
const SLIDE = { duration: 520, easing: "cubic-bezier(0.5, 0, 0.6, 1)" };
/** The milliseconds from one payment to the next, and at most from the first to the last. */
const PAYING = { apart: 220, inAll: 700 };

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
  const waitFor = payingOrder(
    cloth.state.house,
    grown.filter(({ fate }) => fate === "won"),
  );

  for (const stack of grown) {
    const old = before.get(keyOf(stack));
    const caught = stack.imprisoned && before.get(keyOf({ ...stack, imprisoned: false }));
    if (caught) slide(stack.element, stack, caught, { direction: "reverse" });
    else if (old && stack.fate === "won") pay(cloth, stack, old, waitFor(stack));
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
 * How long each winning stack waits to be paid. A house pays one player at a time, or one kind of bet at a time, from
 * the kind that covers the most numbers.
 * @param {HouseView} house @param {Stack[]} winners
 * @returns {(stack: Stack) => number}
 */
function payingOrder({ pays_by, positions }, winners) {
  /** @param {Stack} stack */
  const turnOf = ({ position, other }) =>
    pays_by === "bet" ? positions.find(({ name }) => name === position)?.pockets.length : other?.id;
  const turns = [...new Set(winners.map(turnOf))];
  if (pays_by === "bet") turns.sort((a, b) => Number(b) - Number(a));
  return (stack) => turns.indexOf(turnOf(stack)) * Math.min(PAYING.apart, PAYING.inAll / turns.length);
}

/**
 * The figure counts the stake too, so it shows only once the winnings have reached it.
 * @param {Cloth} cloth @param {Stack} stack @param {Stack} old @param {number} delay
 */
async function pay(cloth, stack, old, delay) {
  const stake = leaving(copyOf(old));
  set(stack.element, { "data-arriving": true });
  await slide(stack.element, stack, cloth.dealer, { direction: "reverse", fading: true, delay });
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
 * @param {{ direction?: PlaybackDirection, fading?: boolean, delay?: number }} how
 */
function slide(element, from, to, { direction = "normal", fading = false, delay = 0 }) {
  const end = { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px)`, opacity: fading ? 0 : 1 };
  const frames = [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.75 }, end];
  const animation = element.animate(frames, { ...SLIDE, direction, delay, fill: "backwards" });
  return new Promise((done) => {
    animation.onfinish = animation.oncancel = done;
  });
}
