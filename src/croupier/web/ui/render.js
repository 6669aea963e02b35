/** The one way in which the page follows a room or a seat: say what an element looks like, and it is kept so. */

/** @import { Attributes } from "./dom.js" */

import { patch, set } from "./dom.js";

/** @typedef {{ on(name: "change", listener: () => void): () => void, signal: AbortSignal }} Source */

/** @type {Set<() => void>} */
const due = new Set();

/**
 * An element that always looks as `render` would make it, for as long as it is in the page.
 * @template {HTMLElement} Rendered
 * @param {Source} source
 * @param {() => Rendered} render It makes everything afresh, so it must not hold another rendered element.
 * @param {() => unknown} [shows] All that it depends on, where making it is costly. This is compared as JSON.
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
 * Likewise for the attributes alone of an element that holds rendered ones.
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

/** A button that has gone hands the focus to the one with its key, or else to the first. @param {Element} element @param {() => void} change */
function keepingFocus(element, change) {
  const focused = document.activeElement;
  const inside = element.contains(focused);
  change();
  if (!inside || focused?.isConnected) return;
  const key = focused?.getAttribute("data-key");
  const heirs = [...element.querySelectorAll("button")];
  (heirs.find((each) => key && each.dataset.key === key) ?? heirs[0])?.focus({ preventScroll: true });
}
