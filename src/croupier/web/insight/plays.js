/** The rounds that a guest has played, as the sheet and the file of their history both tell them. */

/** @import { Room } from "../core/room.js" */
/** @import { History, Play } from "../protocol.js" */

import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { betName, slipText } from "../core/wording.js";
import { notation, played } from "./slips.js";

/**
 * A history with older rounds added, until it holds `count` of them or all.
 * @param {Room} room @param {History} history @param {number} count
 * @returns {Promise<History>}
 */
export async function extended(room, { plays, more }, count) {
  if (!more || plays.length >= count) return { plays, more };
  /** @type {History} */
  const older = await room.request(`/history?before=${plays[plays.length - 1].seq}`);
  return extended(room, { plays: [...plays, ...older.plays], more: older.more }, count);
}

/** What the guest had after a round. A stake in prison is out of the purse, as it is out of the net. @param {Play} play */
export function purse({ worth, lines }) {
  const decided = lines.filter(({ source }) => source === "choice");
  return cents(worth) - sum(lines.map(({ held }) => held)) + sum(decided.map(({ stake }) => stake));
}

/** @param {Play} play */
export function betsOf({ lines }) {
  const placed = notation(played(lines));
  const held = lines
    .filter(({ source }) => source === "prison")
    .map(({ stake, position }) => t("history.from-prison", { amount: money(stake), bet: betName(position) }));
  return (placed ? [slipText(placed), ...held] : held).join(t("slip.separator"));
}
