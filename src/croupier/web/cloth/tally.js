/** The board of recent numbers. */

/** @import { Seat } from "../core/seat.js" */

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
  seat.watch(
    () => [seat.table.result?.round, seat.table.result?.revision],
    (_, news) => {
      const numbers = seat.table.tally.slice(-MOST_SHOWN).toReversed();
      const items = numbers.map((pocket) => h("li", {}, numberBadge(seat.house, pocket)));
      if (news) items[0]?.classList.add("fresh");
      fill(board, items);
    },
  );
  return board;
}
