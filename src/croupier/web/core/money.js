/** Money is text such as "10.00" on the wire, and whole cents on the page. */

import { locale } from "./text.js";

/** @typedef {string | number} Money The server's text, or cents. */

/** @param {Money} amount */
export function cents(amount) {
  return typeof amount === "number" ? amount : Math.round(Number(amount) * 100);
}

/**
 * An amount as commands and the notation take it: "10", "2.50".
 * @param {Money} amount
 */
export function plain(amount) {
  return (cents(amount) / 100).toFixed(2).replace(/\.00$/, "");
}

/** The character before the cents in the reader's language. */
export function decimalMark() {
  return (0.5).toLocaleString(locale).includes(",") ? "," : ".";
}

/** The character between the thousands in the reader's language. */
export function thousandsMark() {
  return (1_000_000).toLocaleString(locale)[1];
}

/** @type {Intl.NumberFormat | undefined} */
let format;

/**
 * An amount for people: "1,000", "2.50".
 * @param {Money} amount
 */
export function money(amount) {
  format ??= new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const whole = cents(amount);
  const text = format.format(Math.abs(whole) / 100);
  return (whole < 0 ? "−" : "") + (whole % 100 ? text : text.slice(0, -3));
}

/**
 * A gain or a loss: "+10", "−2.50", "0".
 * @param {Money} amount
 */
export function signed(amount) {
  return (cents(amount) > 0 ? "+" : "") + money(amount);
}

/**
 * The sum of some amounts, in cents.
 * @param {Money[]} amounts
 */
export function sum(amounts) {
  return amounts.map(cents).reduce((total, each) => total + each, 0);
}

/**
 * The value of a fraction such as "-1/37".
 * @param {string} text
 */
export function fraction(text) {
  const [top, bottom = "1"] = text.split("/");
  return Number(top) / Number(bottom);
}

/**
 * @param {string | number} share A fraction as text, or a number where 1 is the whole.
 * @param {number} [digits]
 */
export function percent(share, digits = 2) {
  return (typeof share === "string" ? fraction(share) : share).toLocaleString(locale, {
    style: "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
