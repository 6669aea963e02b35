/** A wheel's pockets as a ring, with a spoke inside each for its count. The ring is of radius 100, about the origin. */

/** @import { Child } from "../ui/dom.js" */

import { svg } from "../ui/dom.js";

/** The pockets lie between these radii. */
export const [INSIDE, OUTSIDE] = [82, 99];

/** A wedge that points up. @param {number} inner @param {number} outer @param {number} share Of the circle. */
export function wedge(inner, outer, share) {
  /** @param {number} radius @param {number} side */
  const at = (radius, side) =>
    `${(side * radius * Math.sin(Math.PI * share)).toFixed(2)} ${(-radius * Math.cos(Math.PI * share)).toFixed(2)}`;
  return `M${at(inner, -1)}L${at(outer, -1)}A${outer} ${outer} 0 0 1 ${at(outer, 1)}L${at(inner, 1)}Z`;
}

/**
 * @template {{ pocket: string, colour: string }} Pocket
 * @param {Pocket[]} pockets Clockwise from the top.
 * @param {(pocket: Pocket) => Child} spoke It is drawn pointing up.
 */
export function pocketRing(pockets, spoke) {
  const spokes = pockets.map((each, nth) =>
    svg(
      "g",
      { transform: `rotate(${(360 * nth) / pockets.length})`, "data-pocket": each.pocket },
      svg("path", { class: `pocket ${each.colour}`, d: wedge(INSIDE, OUTSIDE, 1 / pockets.length) }),
      svg("text", { y: -(INSIDE + OUTSIDE) / 2 + 3 }, each.pocket),
      spoke(each),
    ),
  );
  return svg("g", { class: "pocket-ring" }, spokes);
}
