/** The outlines of chips that are still to be placed, as a layer over a cloth. */

/** @import { Cloth } from "../cloth/cloth.js" */
/** @import { Slip } from "../insight/slips.js" */

import { faceValue } from "../cloth/chip.js";
import { h, patch } from "../ui/dom.js";

/**
 * Show outlines on a cloth until the signal is aborted. They are read again whenever the cloth is rendered.
 * @param {Cloth} cloth @param {() => Slip} read @param {AbortSignal} signal
 */
export function showOutlines(cloth, read, signal) {
  /** @param {[position: string, amount: number]} stake */
  const outline = ([position, amount]) => {
    const spot = cloth.plan.spots.get(position);
    const text = faceValue(amount);
    const style = spot && { left: `${spot.x}px`, top: `${spot.y}px`, "--digits": Math.max(text.length, 2) };
    return style && h("span", { "data-outline": position, style }, text);
  };
  const render = () => h("div", { class: "outlines", "aria-hidden": true }, Object.entries(read()).map(outline));
  const layer = cloth.appendChild(render());
  cloth.addEventListener("render", () => patch(layer, render()), { signal });
  signal.addEventListener("abort", () => layer.remove());
}
