/** Rows as a spreadsheet in the reader's country opens them, with no text that it would run. */

import { cents } from "../core/money.js";
import { locale } from "../core/text.js";

/** @typedef {string | number | { amount: string }} Cell */

/** A spreadsheet may split on another separator than ours, so a formula is disarmed after any of them. */
const FORMULA = /(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** @param {Cell[][]} rows */
export function csv(rows) {
  const point = (0.5).toLocaleString(locale).includes(",") ? "," : ".";
  /** @param {Cell} cell */
  const written = (cell) => {
    if (typeof cell === "number") return cell;
    if (typeof cell === "object") return (cents(cell.amount) / 100).toFixed(2).replace(".", point);
    return `"${cell.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
  };
  const lines = rows.map((row) => `${row.map(written).join(point === "," ? ";" : ",")}\r\n`);
  // Excel reads UTF-8 only after a byte-order mark.
  return new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" });
}
