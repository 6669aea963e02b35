/** A win, felt in proportion to its size. A round that cost more than it paid has none. */

/** @import { Seat } from "../net/seat.js" */

import { winnings } from "../cloth/slip.js";
import { cents, signed } from "../core/money.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";

/** A win that is felt less than this is told only in the line above the cloth. */
const ACCLAIMED = 0.35;

/** From 0, for no win, to 1, for one that doubles what the guest had. @param {Seat} seat */
export function winSize({ payout, guest, stage }) {
  const won = stage && payout ? winnings(payout) : 0;
  return won > 0 ? Math.sqrt(won / Math.max(cents(guest?.worth ?? 0) - won, won)) : 0;
}

/** @param {Seat} seat */
export function fanfare(seat) {
  return rendered(seat, () => {
    const { payout, stage, table } = seat;
    const size = winSize(seat);
    const shown = payout && size >= ACCLAIMED && stage === "paid" && table.phase === "result";
    const attributes = { class: "fanfare", hidden: !shown, "aria-hidden": true, style: { "--size": size.toFixed(2) } };
    return h("div", attributes, shown && h("b", {}, signed(winnings(payout))));
  });
}
