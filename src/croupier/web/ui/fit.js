/** Keeps text whole in a box that cannot grow: it wraps, and then shrinks, and is never cut. */

/** @import { Child } from "./dom.js" */

import { h } from "./dom.js";

/** The sizes that are tried, as percentages of the surrounding text's. */
const SIZES = [92, 84, 76, 68, 60, 53, 47, 41, 35];
/** At this size and below, a long word is broken so that it need not shrink further. */
const BREAKS_WORDS = 53;

/**
 * Text that `fitting` keeps within its parent's width, and within a height.
 * @param {Child} text
 * @param {number} [height] In ems of the surrounding text. The default is one line.
 */
export function fitted(text, height = 1.25) {
  return h("bdi", { "data-fit": height }, text);
}

/**
 * Keep all the `fitted` text in an element whole, as its contents and its size change.
 * @template {HTMLElement} Box
 * @param {Box} box
 */
export function fitting(box) {
  const refit = () => {
    shrink([.../** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("[data-fit]"))]);
    // The changes of size that were just made need no further fitting.
    changes.takeRecords();
  };
  const changes = new MutationObserver(refit);
  changes.observe(box, { subtree: true, childList: true, characterData: true, attributeFilter: ["style", "hidden"] });
  // Changing a size inside this observer's own callback would be reported as an error.
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(box);
  return box;
}

/** All the texts are measured and then all are changed, so each size costs one layout. @param {HTMLElement[]} texts */
function shrink(texts) {
  for (const { style } of texts) style.fontSize = style.overflowWrap = "";
  let large = texts;
  for (const size of SIZES) {
    large = large.filter(overflows);
    for (const { style } of large) {
      style.fontSize = `${size}%`;
      if (size <= BREAKS_WORDS) style.overflowWrap = "anywhere";
    }
  }
}

/** @param {HTMLElement} text */
function overflows(text) {
  if (!text.parentElement) return false;
  const em = Number.parseFloat(getComputedStyle(text.parentElement).fontSize);
  return text.scrollWidth > text.clientWidth + 1 || text.offsetHeight > em * Number(text.dataset.fit) + 1;
}
