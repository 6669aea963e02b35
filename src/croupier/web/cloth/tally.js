/** The board of recent numbers. */

/** @import { Seat } from "../player/seat.js" */

import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { numberBadge } from "./numbers.js";

const MOST_SHOWN = 30;

/**
 * A board has black on the left, red on the right and the newest at the bottom; a strip has the newest first.
 * Either shows as many as fit.
 * @param {Seat} seat
 * @param {{ strip?: boolean }} [options]
 */
export function tallyBoard(seat, { strip = false } = {}) {
  const board = h("ol", { class: `tally ${strip ? "strip" : "board"}`, "aria-label": t("tally.label") });
  let shown = "";
  seat.follow(() => {
    const { tally, result } = seat.table;
    const now = `${result?.round} ${result?.revision}`;
    if (now === shown) return;
    const fresh = shown !== "";
    shown = now;
    const numbers = tally.slice(-MOST_SHOWN).toReversed();
    fill(
      board,
      numbers.map((pocket, nth) => h("li", { class: fresh && !nth ? "fresh" : null }, numberBadge(seat.house, pocket))),
    );
  });
  return board;
}
