/**
 * Swallows the second half of an accidental double tap, anywhere on the page.
 *
 * The second tap is ignored if it would land on something that has just appeared, moved or been uncovered, or press the
 * same control again, unless that is marked `data-repeats`. Quick taps on adjacent controls that stay put all count.
 */

import { DOUBLE_TAP } from "../net/commands.js";

/** Two taps within `DOUBLE_TAP` milliseconds and this many pixels are a double tap. */
const NEAR = 40;
const CONTROLS = "button, a, summary, label, input, select, textarea, [role=button], .toast, dialog";
const REPEATS = "[data-repeats], label, input, select, textarea";

/** @typedef {{ x: number, y: number, ended: number, control: Element | null, box?: DOMRect, sheet?: Element }} Tap */

export function guardTaps() {
  /** @type {Tap | undefined} */
  let first;
  let swallowing = false;

  /** @param {PointerEvent} event */
  function begin({ clientX: x, clientY: y, target, timeStamp }) {
    const control = target instanceof Element ? (target.closest("roulette-cloth") ?? target.closest(CONTROLS)) : null;
    const paired = first && timeStamp - first.ended < DOUBLE_TAP && Math.hypot(x - first.x, y - first.y) < NEAR;
    swallowing = Boolean(first && paired && isStray(first, control, x, y));
    if (!swallowing)
      first = { x, y, ended: timeStamp, control, box: control?.getBoundingClientRect(), sheet: topSheet() };
  }

  /** @param {Event} event */
  function filter(event) {
    if (event.type === "pointerdown") begin(/** @type {PointerEvent} */ (event));
    if (event.type === "pointerup" && first) first.ended = event.timeStamp;
    // A click with no `detail` comes from the keyboard, and is let through.
    if (!swallowing || (event.type === "click" && !(/** @type {MouseEvent} */ (event).detail))) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) addEventListener(type, filter, true);
  const forget = () => {
    first = undefined;
  };
  addEventListener("keydown", forget, true);
}

/** @param {Tap} first @param {Element | null} control Under the second tap. @param {number} x @param {number} y */
function isStray({ control: earlier, box, sheet }, control, x, y) {
  if (!control || !earlier || !box) return false;
  if (sheet !== topSheet()) return true;
  if (control === earlier) return !control.matches(REPEATS);
  const now = earlier.getBoundingClientRect();
  const moved = Math.abs(now.x - box.x) + Math.abs(now.y - box.y) + Math.abs(now.width - box.width) > 4;
  const covered = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  // Bounding boxes mislead in two cases: a dialog's contains its controls, and those of the racetrack's patches overlap.
  return (
    moved || (covered && earlier.localName !== "dialog" && !(earlier.matches(REPEATS) && control.matches(REPEATS)))
  );
}

function topSheet() {
  return [...document.querySelectorAll("dialog[open]")].at(-1);
}
