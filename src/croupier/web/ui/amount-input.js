/** Fields for money, which take an amount as the page writes it in the reader's language. */

/** @import { Attributes } from "./dom.js" */
/** @import { Money } from "../core/money.js" */

import { cents, plain } from "../core/money.js";
import { locale } from "../core/text.js";
import { textInput } from "./controls.js";

const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const DECIMAL_COMMA = /^\d+,\d\d?$/;
const PLAIN = /^\d{1,12}(\.\d\d?)?$/;

export function decimalMark() {
  return (0.5).toLocaleString(locale).includes(",") ? "," : ".";
}

/** @param {Money | null} amount @param {Attributes} [attributes] */
export function amountInput(amount = null, attributes = {}) {
  const value = amount === null ? "" : plain(amount).replace(".", decimalMark());
  return textInput(value, { inputmode: "decimal", dir: "ltr", ...attributes });
}

/** What was typed, as commands take it. Anything unusual is left for the server to read or refuse. @param {HTMLInputElement} input */
export function amountOf(input) {
  const typed = input.value.replace(/\s/g, "");
  if (decimalMark() === "." && THOUSANDS.test(typed)) return typed.replaceAll(",", "");
  return DECIMAL_COMMA.test(typed) ? typed.replace(",", ".") : typed;
}

/** What was typed, in cents, or NaN. @param {HTMLInputElement} input */
export function centsOf(input) {
  const amount = amountOf(input);
  return PLAIN.test(amount) ? cents(amount) : Number.NaN;
}
