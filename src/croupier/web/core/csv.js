/** CSV files in the format that spreadsheets expect in the reader's country, safe from formula injection. */

/** @import { Money } from "./money.js" */

import { cents, decimalMark, thousandsMark } from "./money.js";

/** Where a formula could start. A spreadsheet may split cells on any of these separators, whichever we used. */
const FORMULA = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** @param {(string | number | null)[][]} rows Each cell is a whole number, or the result of `textCell` or `moneyCell`. */
export function csvFile(rows) {
  // Spreadsheets split at commas only where numbers are written as 1,000.50. Switzerland has 1’000.50, and semicolons.
  const separator = thousandsMark() === "," ? "," : ";";
  const lines = rows.map((cells) => `${cells.join(separator)}\r\n`);
  // Excel reads UTF-8 only after a byte-order mark.
  return new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" });
}

/** @param {string} words */
export function textCell(words) {
  return `"${words.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}

/** @param {Money} money */
export function moneyCell(money) {
  return (cents(money) / 100).toFixed(2).replace(".", decimalMark());
}
