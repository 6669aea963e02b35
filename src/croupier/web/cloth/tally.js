/** The board of recent numbers. */

/** @import { Seat } from "../net/seat.js" */

import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { numberBadge } from "./numbers.js";

const MOST_SHOWN = 30;

/**
 * A board has black on the left, red on the right and the newest at the bottom; a strip has the newest first.
 * Either shows as many as fit.
 * @param {Seat} seat
 * @param {{ strip?: boolean }} [options]
 */
export function tallyBoard(seat, { strip = false } = {}) {
  const latest = () => `${seat.table.result?.round} ${seat.table.result?.revision}`;
  const first = latest();
  const render = () =>
    h(
      "ol",
      { class: `tally ${strip ? "strip" : "board"}`, "aria-label": t("tally.label") },
      seat.table.tally
        .slice(-MOST_SHOWN)
        .reverse()
        .map((pocket, age) => {
          const fresh = !age && latest() !== first && { class: "fresh", "data-key": latest() };
          return h("li", fresh || {}, numberBadge(seat.house, pocket));
        }),
    );
  return rendered(seat, render, latest);
}
