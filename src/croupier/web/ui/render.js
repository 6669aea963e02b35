/**
 * Keeps elements in step with a room or a seat. Give `rendered` a function that builds an element:
 *
 *     rendered(seat, () => h("p", {}, money(seat.staked)));
 *
 * After each change, and at most once a frame, the function runs again and the element is patched to match.
 */

/** @import { Attributes } from "./dom.js" */

import { patch, set } from "./dom.js";

/** @typedef {{ on(name: "change", listener: () => void): () => void, signal: AbortSignal }} Source */

/** @type {Set<() => void>} */
const due = new Set();

/**
 * An element that is rendered again after each change of the source, until it is removed from the page.
 * @template {HTMLElement} Rendered
 * @param {Source} source
 * @param {() => Rendered} render It must build all of its children anew, so none of them may come from `rendered`.
 * @param {() => unknown} [shows] For a costly element, its inputs. It is rendered only when their JSON changes.
 */
export function rendered(source, render, shows) {
  const element = render();
  let shown = JSON.stringify(shows?.());
  const stop = eachFrame(source, () => {
    if (!element.isConnected) return stop();
    const now = JSON.stringify(shows?.());
    if (shows && now === shown) return;
    shown = now;
    keepingFocus(element, () => patch(element, render()));
  });
  return element;
}

/**
 * Keep only the attributes of an element up to date. Use this for a container of `rendered` elements.
 * @template {HTMLElement} Frame
 * @param {Source} source @param {Frame} element @param {() => Attributes} attributes
 */
export function framed(source, element, attributes) {
  eachFrame(source, () => set(element, attributes()));
  return set(element, attributes());
}

/**
 * Paint after a change, at most once a frame. The cloth and the wheel, which move, are given their state through this.
 * @param {Source} source
 * @param {() => void} paint
 */
export function eachFrame(source, paint) {
  const whileOpen = () => source.signal.aborted || paint();
  return source.on("change", () => {
    if (!due.size) requestAnimationFrame(paintAll);
    due.add(whileOpen);
  });
}

function paintAll() {
  const painters = [...due];
  due.clear();
  for (const paint of painters) paint();
}

/**
 * If a change removes the focused button, focus the one with the same `data-key`, or else the first.
 * @param {Element} element @param {() => void} change
 */
function keepingFocus(element, change) {
  const focused = document.activeElement;
  const inside = element.contains(focused);
  change();
  if (!inside || focused?.isConnected) return;
  const key = focused?.getAttribute("data-key");
  const heirs = [...element.querySelectorAll("button")];
  (heirs.find((each) => key && each.dataset.key === key) ?? heirs[0])?.focus({ preventScroll: true });
}
