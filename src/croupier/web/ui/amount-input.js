/** Input fields for money. They accept an amount in the format of the reader's language, such as "1,700" or "1.700,50". */

/** @import { Attributes } from "./dom.js" */
/** @import { Money } from "../core/money.js" */

import { cents, decimalMark, plain } from "../core/money.js";
import { t } from "../core/text.js";
import { Mistake, textInput } from "./controls.js";

const COMMA_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const POINT_THOUSANDS = /^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;
const DECIMAL_COMMA = /^\d+,\d\d?$/;
const PLAIN = /^\d{1,12}(\.\d\d?)?$/;

/** @param {Money | null} amount @param {Attributes} [attributes] */
export function amountInput(amount = null, attributes = {}) {
  const value = amount === null ? "" : plain(amount).replace(".", decimalMark());
  return textInput(value, { inputmode: "decimal", dir: "ltr", ...attributes });
}

/**
 * The typed amount in the server's format. Unusual text is passed on unchanged, for the server to accept or refuse.
 * @param {HTMLInputElement} input
 */
export function amountOf(input) {
  const typed = input.value.replace(/[\s'’]/g, "");
  if (decimalMark() === "." && COMMA_THOUSANDS.test(typed)) return typed.replaceAll(",", "");
  if (decimalMark() === "," && POINT_THOUSANDS.test(typed)) return typed.replaceAll(".", "").replace(",", ".");
  return DECIMAL_COMMA.test(typed) ? typed.replace(",", ".") : typed;
}

/** What was typed, in cents, or NaN. @param {HTMLInputElement} input */
export function centsOf(input) {
  const amount = amountOf(input);
  return PLAIN.test(amount) ? cents(amount) : Number.NaN;
}

/** What was typed, in cents. Throws a Mistake if it is no amount. @param {HTMLInputElement} input */
export function amountIn(input) {
  const amount = centsOf(input);
  if (Number.isNaN(amount)) throw new Mistake(input, t("refusal.not_an_amount", { amount: input.value }));
  return amount;
}
