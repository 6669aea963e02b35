/** A guest's slip, as the cents on each position. */

/** @import { PayoutLineView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { cents, plain, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { slipText } from "../core/wording.js";
import { findPlay } from "../net/history.js";

/** @typedef {Record<string, number>} Slip */

/** @param {[position: string, amount: string][]} stakes */
function added(stakes) {
  /** @type {Slip} */
  const slip = {};
  for (const [position, amount] of stakes) slip[position] = (slip[position] ?? 0) + cents(amount);
  return slip;
}

/** What the server holds on this layout for the guest. @param {Seat} seat */
export function standing(seat) {
  return added(seat.here(seat.guest?.stakes).map(({ position, amount }) => [position, amount]));
}

/** What was on the layout in a round that has been paid. @param {PayoutLineView[]} lines */
export function played(lines) {
  return added(lines.filter(({ source }) => source === "layout").map(({ position, stake }) => [position, stake]));
}

/** What stands, or else what the guest last played at this table. @param {Seat} seat */
export async function latest(seat) {
  for (const slip of [standing(seat), played(seat.payout?.lines ?? [])]) if (total(slip)) return slip;
  const play = await findPlay(seat.room, ({ table, lines }) => table === seat.table.id && total(played(lines)));
  return played(play?.lines ?? []);
}

/** @param {Slip} slip */
export function total(slip) {
  return sum(Object.values(slip));
}

/** For people. No item is broken across lines. @param {Slip} slip */
export function worded(slip) {
  const items = notation(slip).split("; ");
  return items.map((item) => slipText(item).replaceAll(" ", "\u00a0")).join(t("slip.separator"));
}

/** Equal slips give equal text. @param {Slip} slip */
export function notation(slip) {
  const positions = Object.keys(slip).sort((a, b) => slip[b] - slip[a] || a.localeCompare(b, "en", { numeric: true }));
  return positions.map((position) => `${plain(slip[position])} on ${position}`).join("; ");
}
