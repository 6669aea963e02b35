/** @import { HouseView } from "../protocol.js" */

import { t } from "../core/text.js";
import { h } from "../ui/dom.js";

/** A number in its colour, which a screen reader says too. @param {Pick<HouseView, "pockets">} house @param {string} pocket */
export function numberBadge(house, pocket) {
  const colour = house.pockets.find((each) => each.pocket === pocket)?.colour ?? "green";
  return h(
    "span",
    { class: `number ${colour}`, role: "img", "aria-label": `${pocket} ${t(`pocket.${colour}`)}` },
    pocket,
  );
}
