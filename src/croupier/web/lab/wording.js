/** The lab's sentences, figures, names and refusals in the reader's language. */

/** @import { Refusal } from "../net/http.js" */
/** @import { Catalogue, Figure, Said } from "./answers.js" */
/** @import { Chosen } from "./drawn-system.js" */

import { money, percent } from "../core/money.js";
import { formatted, refusalText, remarkText } from "../core/remarks.js";
import { known, locale, plural, t } from "../core/text.js";
import { betName, wheelName } from "../core/wording.js";

/** @param {number} number @param {number} [digits] At most. */
export function count(number, digits = 0) {
  return number.toLocaleString(locale, { maximumFractionDigits: digits });
}

/** An amount from an answer, where money is in whole units and not cents. @param {number} value */
export function amount(value) {
  return money(Math.round(value * 100));
}

/** A percentage for a chart's reading, which never rounds to 0% or 100% by mistake. @param {number} share */
export function chance(share) {
  if (share > 0 && share < 0.0005) return t("language.under", { figure: percent(0.001, 1) });
  if (share > 0.9995 && share < 1 - 1e-9) return t("language.over", { figure: percent(0.999, 1) });
  return percent(share, 1);
}

/** A figure as the report writes it, with the reader's own marks between the same digits. @param {string} text @returns {string} */
function figure(text) {
  const [, bound, rest] = /^(under|over) (.*)/.exec(text) ?? [];
  if (bound) return t(`language.${bound}`, { figure: figure(rest) });
  return text.replace(/(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(%?)/g, (whole, units, decimals = "", sign) => {
    if (whole === units && !units.includes(",")) return whole;
    const value = Number(whole.replace(/[,%]/g, ""));
    const digits = { minimumFractionDigits: decimals.length, maximumFractionDigits: decimals.length };
    return sign ? percent(value / 100, decimals.length) : value.toLocaleString(locale, digits);
  });
}

/** @param {Figure} figure */
export function figureText({ value, type }) {
  return formatted(value, type);
}

/** @param {Said[]} said @param {string} [system] The title of the system that they are about. */
export function paragraph(said, system) {
  return said.map((each) => sentence(each, system)).join(" ");
}

/** @param {Said} said @param {string} [system] The title that stands in for the name of the system. @returns {string} */
export function sentence(said, system = "") {
  if (said.code.includes(".") || !said.code)
    return remarkText(system ? { ...said, details: { ...said.details, system } } : said);
  const key = `lab.said.${said.code}`;
  const worded = Object.entries(said.details).map(([name, value]) => [name, detail(name, value, system)]);
  const values = Object.fromEntries(worded);
  if (known(`${key}.other`)) return plural(key, Number(said.details.count), values);
  return known(key) ? t(key, values) : said.text;
}

/** @param {string} name @param {any} value @param {string} system */
function detail(name, value, system) {
  if (typeof value === "number") return count(value);
  if (typeof value !== "string") return sentence(value, system);
  if (name === "system") return system || value;
  if (name === "bet" || name === "opposite") return betName(value);
  if (name === "plain" || name === "wheel") return wheelName(value).toLowerCase();
  // What is quoted is from the user's file.
  return name === "file" || value.includes('"') ? value : figure(value);
}

/** @param {Chosen} system @param {Catalogue} catalogue */
export function systemTitle(system, catalogue) {
  if (typeof system !== "string") return system.title || t("lab.untitled");
  const key = `lab.system.${system}`;
  return known(key) ? t(key) : (catalogue.systems.find(({ name }) => name === system)?.title ?? system);
}

/** @param {Catalogue["systems"][number]} system */
export function systemSummary({ name, summary }) {
  return known(`lab.summary.${name}`) ? t(`lab.summary.${name}`) : summary;
}

/** The name of a position, or of a bet that moves. @param {string} name */
export function betTitle(name) {
  const key = `lab.moving.${name.replace(" ", "-")}`;
  return known(key) ? t(key) : betName(name);
}

/** The commands' refusals name flags, and the page has fields and buttons in their place. @param {Refusal} refusal @returns {string} */
export function refusalOf(refusal) {
  const { code, details, message } = refusal;
  if (known(refusal.said.code)) return refusalText(refusal, { typed: false });
  const values = Object.fromEntries(Object.entries(details).map(([name, value]) => [name, detail(name, value, "")]));
  const own = [`lab.refusal.${code}`];
  const key = own.find((each) => each && known(each));
  const text = key ? t(key, values) : refusalText(refusal, { typed: false });
  const field = `lab.terms.${String(details.option).slice(2).replace("-", "_")}`;
  if (/\{\w+\}/.test(text)) return message;
  if ("why" in details && !("option" in details)) return t("lab.unit-not-taken", { cause: text });
  return known(field) && text !== message ? t("lab.in-field", { field: t(field), cause: text }) : text;
}
