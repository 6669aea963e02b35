/** A guest's history as CSV, which a spreadsheet in their country opens with no text that it would run. */

/** @import { Money } from "../core/money.js" */
/** @import { Room } from "../core/room.js" */
/** @import { History } from "../protocol.js" */

import { decimalMark } from "../core/amount-input.js";
import { cents } from "../core/money.js";
import { known, t } from "../core/text.js";
import { noticeText, tableTitle } from "../core/wording.js";
import { betsOf, purses } from "./plays.js";

/** People's spreadsheets rely on these, so a new column goes last. */
const COLUMNS = ["time", "table", "round", "number", "bets", "staked", "returned", "net", "purse"];

/** A spreadsheet may split on another separator than ours, so a formula is disarmed after any of them. */
const FORMULA = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** @param {Room} room @param {History} history */
export function historyFile(room, history) {
  const after = purses(history);
  const heading = COLUMNS.map((name) => text(t(`csv.${name}`)));
  const rows = history.plays.map((play, nth) => [
    text(localTime(play.at)),
    text(tableTitle(play.table_name ?? "")),
    play.round ?? "",
    // A spreadsheet would turn 00 into 0.
    play.notice ? "" : known(`csv.pocket.${play.pocket}`) ? text(t(`csv.pocket.${play.pocket}`)) : play.pocket,
    text(play.notice ? noticeText(play.notice, room.view) : betsOf(play)),
    ...[play.staked, play.returned, play.net, after[nth]].map(amount),
  ]);
  const separator = decimalMark() === "," ? ";" : ",";
  const lines = [heading, ...rows.reverse()].map((cells) => `${cells.join(separator)}\r\n`);
  // Excel reads UTF-8 only after a byte-order mark.
  return new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" });
}

/** @param {string} words */
function text(words) {
  return `"${words.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}

/** @param {Money} money */
function amount(money) {
  return (cents(money) / 100).toFixed(2).replace(".", decimalMark());
}

/** "2030-01-31 21:05:00", in the reader's time zone. @param {number} at */
function localTime(at) {
  const shifted = new Date(at - 60_000 * new Date(at).getTimezoneOffset());
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
