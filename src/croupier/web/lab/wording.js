/** The lab's sentences, figures, names and refusals in the reader's language. */

/** @import { Refusal } from "../net/http.js" */
/** @import { Figure, Said } from "./answers.js" */
/** @import { Chosen } from "./drawn-system.js" */

import { money, percent } from "../core/money.js";
import { formatted, refusalText, remarkText } from "../core/remarks.js";
import { known, locale, plural, t } from "../core/text.js";
import { placeName } from "../core/wording.js";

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

/** @param {Figure} figure */
export function figureText({ value, type }) {
  return formatted(value, type);
}

/** @param {Said[]} said @param {string} [system] The title of the system that they are about. */
export function paragraph(said, system) {
  return said.map((each) => sentence(each, system)).join(" ");
}

/** @param {Said} said @param {string} [system] The title to show in place of the system's name. */
export function sentence(said, system) {
  return remarkText(system ? { ...said, details: { ...said.details, system } } : said);
}

/** @param {Chosen} system */
export function systemTitle(system) {
  return typeof system === "string" ? t(`lab.system.${system}`) : system.title || t("lab.untitled");
}

/** How an answer's figures were found. @param {{ sessions: number | null, stopped_early: boolean }} answer */
export function method({ sessions, stopped_early }) {
  if (!sessions) return t("lab.method.exact");
  return [plural("lab.method.sampled", sessions), stopped_early && t("lab.method.early")].filter(Boolean).join(" ");
}

/** A hot or cold bet. `end` is "hottest" or "coldest". @typedef {{ end: string, chips: number, kind: string, span: number }} Ranking */

/** The parts of a name such as "hottest 2 dozens in 20", or null for any other bet. @param {string} name @returns {Ranking | null} */
export function rankingOf(name) {
  const [, end, chips, kind, span] = /^(hottest|coldest) (?:(\d+) )?([a-z-]+?)s? in (\d+)$/.exec(name) ?? [];
  return end ? { end, chips: Number(chips ?? 1), kind, span: Number(span) } : null;
}

/** The name that a steps file has for a hot or cold bet. @param {Ranking} ranking */
export function rankingName({ end, chips, kind, span }) {
  return `${end} ${chips > 1 ? `${chips} ${kind}s` : kind} in ${span}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toLocaleUpperCase(locale) + text.slice(1);
}

/** The name of a position, or of a bet that moves. @param {string} name */
export function betTitle(name) {
  const ranking = rankingOf(name);
  if (ranking) {
    const { end, chips, kind, span } = ranking;
    return plural(`lab.${end}`, chips, { kinds: t(`lab.kinds.${kind}`), spins: plural("lab.spins", span) });
  }
  const key = `lab.moving.${name.replace(" ", "-")}`;
  if (known(key)) return t(key);
  return /^\d+$/.test(name) ? name : placeName(name);
}

/** Why a question was refused. Nobody typed a bet here, so none is quoted back. @param {Refusal} refusal */
export function refusalOf(refusal) {
  return refusalText(refusal, { typed: false });
}
