/** The counts round the wheel: a bar for each pocket, against the ring that a fair wheel averages. */

/** @import { HouseView, Statistics } from "../protocol.js" */

import { INSIDE, pocketRing, wedge } from "../charts/ring.js";
import { t } from "../core/text.js";
import { svg } from "../ui/dom.js";
import { heatLook } from "./counts.js";

const HUB = 26;

/** @param {HouseView} house @param {Statistics} statistics */
export function countWheel({ pockets }, statistics) {
  const { spins, counts } = statistics;
  const average = spins / pockets.length;
  const longest = Math.max(...Object.values(counts), 1.6 * average);
  /** @param {number} count */
  const reach = (count) => HUB + ((INSIDE - 2 - HUB) * count) / longest;
  const spokes = pocketRing(pockets, ({ pocket }) => [
    svg("title", {}, t("statistics.count", { pocket, count: counts[pocket] })),
    counts[pocket] > 0 &&
      svg("path", { ...heatLook(statistics, pocket), d: wedge(HUB, reach(counts[pocket]), 0.8 / pockets.length) }),
  ]);
  return svg(
    "svg",
    { class: "count-wheel", viewBox: "-100 -100 200 200", role: "img", "aria-label": t("statistics.wheel") },
    svg("circle", { class: "bowl", r: INSIDE }),
    spokes,
    svg("circle", { class: "hub", r: HUB }),
    svg("circle", { class: "average", r: reach(average) }),
  );
}
