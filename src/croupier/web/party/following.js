/** Parts of the page that follow the room, without disturbing a finger or the focus. */

/** @import { Child } from "../core/dom.js" */
/** @import { Room } from "../core/room.js" */

import { h, set } from "../core/dom.js";

const CONTROLS = "button, a, input, select, form";

/**
 * Keep an element's content drawn from the room's view, for as long as the element is in the page.
 * @template {HTMLElement} Target
 * @param {Room} room
 * @param {Target} element
 * @param {() => Child} draw
 */
export function following(room, element, draw) {
  redraw(element, draw());
  const stop = room.on("change", () => (element.isConnected ? redraw(element, draw()) : stop()));
  return element;
}

/**
 * Like `fill`, but what has not changed stays. A control that looks the same keeps its listener, so a listener may
 * remember only what its control shows, in text or in an attribute.
 * @param {Element} element
 * @param {Child} content
 */
export function redraw(element, content) {
  const focused = document.activeElement;
  const inside = element.contains(focused);
  mend(element, h("div", {}, content));
  if (!inside || focused?.isConnected) return;
  const key = focused?.getAttribute("data-key");
  const heirs = [...element.querySelectorAll("button")];
  (heirs.find((each) => key && each.dataset.key === key) ?? heirs[0])?.focus({ preventScroll: true });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function mend(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, node] of wanted.entries()) {
    const there = had[index];
    if (!there) old.append(node);
    else if (there.isEqualNode(node)) continue;
    else if (isFrame(there) && isFrame(node) && there.tagName === node.tagName) {
      for (const name of new Set([...there.getAttributeNames(), ...node.getAttributeNames()]))
        set(there, { [name]: node.getAttribute(name) });
      mend(there, node);
    } else there.replaceWith(node);
  }
  for (const spare of had.slice(wanted.length)) spare.remove();
}

/**
 * Whether a node only holds others, and so can be mended in place.
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isFrame(node) {
  return node instanceof HTMLElement && !node.matches(`${CONTROLS}, [style]`);
}
