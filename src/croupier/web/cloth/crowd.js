/** What keeps the cloth readable in company, and shows where a call bet stands. It lies over the printed layout. */

/** @import { Pile } from "./stacks.js" */
/** @import { Box, Plan } from "./plan.js" */

import { t } from "../core/text.js";
import { h } from "../ui/dom.js";

/**
 * A crowd's chips, as one pile for each position, beside its number or its word.
 * @param {Plan} plan @param {Map<Box, Pile[]>} sharing @param {boolean} hinted Whether each is only a dot, as a player sees it.
 */
export function crowdPiles(plan, sharing, hinted) {
  const size = hinted ? Math.max(0.2 * plan.chip, 6) : 0.4 * Math.min(plan.cell.width, plan.cell.height) + 2;
  const key = h(
    "div",
    { class: "crowd-key", style: placed(plan.point(0.45, 3.7), size) },
    h("span", {}, t("cloth.players")),
  );
  const signs = [...sharing].map(([box, piles]) => {
    const { position, fate } = piles[0];
    const players = piles[0].players ?? new Set(piles.map(({ other }) => other?.id)).size;
    const attributes = {
      class: hinted ? "crowd-hint" : "crowd-pile",
      "data-for": position,
      "data-won": fate === "won",
    };
    return h("div", { ...attributes, style: placed(clearOfPrint(box, size), size) }, !hinted && h("span", {}, players));
  });
  return hinted || !signs.length ? signs : [...signs, key];
}

/** The numbers that other guests' stacks hide, written again in their corners. @param {Map<Box, Pile[]>} sharing */
export function hiddenNumbers(sharing) {
  return [...sharing].map(([{ x, y, width, height }, piles]) => {
    const { position } = piles[0];
    const hidden = /^\d+$/.test(position) && piles.some(({ other }) => other);
    const size = Math.max(0.27 * Math.min(width, height, 90), 10);
    const corner = { x: x - width / 2 + 0.72 * size, y: y - height / 2 + 0.62 * size };
    return hidden && h("div", { class: "hidden-number", style: placed(corner, size) }, position);
  });
}

/** A ring on each position of the guest's call bets, whose chips rest on the racetrack. @param {Plan} plan @param {string[]} called */
export function calledRings(plan, called) {
  return called.map((position) => {
    const spot = plan.spots.get(position);
    const size = (spot?.onLine ? 0.5 : 1.14) * plan.chip;
    return spot && h("div", { class: "called", "data-for": position, style: placed(spot, size) });
  });
}

/** On a line that is its middle, and in a box its end. @param {Box & { onLine?: boolean }} box @param {number} size */
function clearOfPrint({ x, y, width, height, onLine }, size) {
  if (onLine) return { x, y };
  if (width > 1.25 * height) return { x: x + width / 2 - Math.max(0.58 * size, 0.14 * height), y: y + 0.24 * height };
  return { x: x + 0.2 * width, y: y + height / 2 - 0.72 * size };
}

/** @param {{ x: number, y: number }} centre @param {number} size */
function placed({ x, y }, size) {
  return { left: `${x}px`, top: `${y}px`, "font-size": `${size}px` };
}
