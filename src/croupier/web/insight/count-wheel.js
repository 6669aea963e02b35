/** The counts round the wheel: a bar for each pocket, against the ring that a fair wheel averages. */

/** @import { HouseView, Statistics } from "../protocol.js" */

import { svg } from "../core/dom.js";
import { t } from "../core/text.js";
import { heatLook } from "./counts.js";

const [HUB, BARS, RIM] = [26, 82, 99];

/** A wedge that points up. @param {number} inner @param {number} outer @param {number} half Half its angle. */
function wedge(inner, outer, half) {
  /** @param {number} radius @param {number} side */
  const at = (radius, side) =>
    `${(side * radius * Math.sin(half)).toFixed(2)} ${(-radius * Math.cos(half)).toFixed(2)}`;
  return `M${at(inner, -1)}L${at(outer, -1)}A${outer} ${outer} 0 0 1 ${at(outer, 1)}L${at(inner, 1)}Z`;
}

/** @param {HouseView} house @param {Statistics} statistics */
export function countWheel({ pockets }, statistics) {
  const { spins, counts } = statistics;
  const [half, average] = [Math.PI / pockets.length, spins / pockets.length];
  const longest = Math.max(...Object.values(counts), 1.6 * average);
  /** @param {number} count */
  const reach = (count) => HUB + ((BARS - 2 - HUB) * count) / longest;
  const spokes = pockets.map(({ pocket, colour }, nth) => {
    const bar = { ...heatLook(statistics, pocket), d: wedge(HUB, reach(counts[pocket]), 0.8 * half) };
    return svg(
      "g",
      { transform: `rotate(${(360 * nth) / pockets.length})`, "data-pocket": pocket },
      svg("title", {}, t("statistics.count", { pocket, count: counts[pocket] })),
      svg("path", { class: `pocket ${colour}`, d: wedge(BARS, RIM, half) }),
      svg("text", { y: -(BARS + RIM) / 2 + 3 }, pocket),
      counts[pocket] > 0 && svg("path", bar),
    );
  });
  return svg(
    "svg",
    { class: "count-wheel", viewBox: "-100 -100 200 200", role: "img", "aria-label": t("statistics.wheel") },
    svg("circle", { class: "bowl", r: BARS }),
    spokes,
    svg("circle", { class: "hub", r: HUB }),
    svg("circle", { class: "average", r: reach(average) }),
  );
}
