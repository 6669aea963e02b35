/** A guest's history as CSV. */

/** @import { Room } from "../net/room.js" */
/** @import { History } from "../protocol.js" */

import { csvFile, moneyCell, textCell } from "../core/csv.js";
import { known, t } from "../core/text.js";
import { noticeText, tableTitle } from "../core/wording.js";
import { betsOf, purses } from "./plays.js";

/** People's spreadsheets rely on these, so a new column goes last. */
const COLUMNS = ["time", "table", "round", "number", "bets", "staked", "returned", "net", "purse"];

/** @param {Room} room @param {History} history */
export function historyFile(room, history) {
  const after = purses(history);
  const heading = COLUMNS.map((name) => textCell(t(`csv.${name}`)));
  const rows = history.plays.map((play, nth) => [
    textCell(localTime(play.at)),
    textCell(tableTitle(play.table_name ?? "")),
    play.round ?? "",
    // A spreadsheet would turn 00 into 0.
    play.notice ? "" : known(`csv.pocket.${play.pocket}`) ? textCell(t(`csv.pocket.${play.pocket}`)) : play.pocket,
    textCell(play.notice ? noticeText(play.notice, room.view) : betsOf(play)),
    ...[play.staked, play.returned, play.net, after[nth]].map(moneyCell),
  ]);
  return csvFile([heading, ...rows.reverse()]);
}

/** "2030-01-31 21:05:00", in the reader's time zone. @param {number} at */
function localTime(at) {
  const shifted = new Date(at - 60_000 * new Date(at).getTimezoneOffset());
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
