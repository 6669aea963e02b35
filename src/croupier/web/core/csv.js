/** CSV that a spreadsheet in the reader's country opens, with no text that it would run. */

/** @import { Money } from "./money.js" */

import { decimalMark } from "../ui/amount-input.js";
import { cents } from "./money.js";

/** A spreadsheet may split on another separator than ours, so a formula is disarmed after any of them. */
const FORMULA = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** @param {(string | number | null)[][]} rows Of counts, and of what `textCell` and `moneyCell` give. */
export function csvFile(rows) {
  const separator = decimalMark() === "," ? ";" : ",";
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
