/**
 * Sentences that the server sends as a key with raw values, in the reader's language.
 * `croupier/catalogue.py` describes the types that a placeholder may name, and fills them in the same way.
 */

/** @import { Said } from "../protocol.js" */

import { money, percent } from "./money.js";
import { Refusal } from "./refusal.js";
import { inSentence, known, locale, pluralKey, t } from "./text.js";
import { betName, houseTitle, placeName, tableTitle, typeable, wheelName } from "./wording.js";

/** @type {Record<string, (value: any, digits?: number) => string>} */
const TYPES = {
  count: decimal,
  decimal,
  money: (value, digits) => (digits ? decimal(Number(value), digits) : money(String(value))),
  percent: (value, digits = 1) => percent(value, digits),
  chance,
  bet: betName,
  place: placeName,
  kind: (name) => t(`kind.${name}`),
  colour: (name) => inSentence(t(`colour.${name}`)),
  slip: typeable,
  house: (name) => houseTitle({ name, title: name }),
  table: tableTitle,
  wheel: (name) => inSentence(wheelName(name)),
  option: (flag) => textOr(`option.${flag.replace(/^--/, "")}`, flag),
  setting: settingName,
};

/**
 * The text of a remark. If the page's catalogue lacks its key, the server's English text is used.
 * @param {Pick<Said, "code" | "details"> & { text?: string }} said
 * @returns {string}
 */
export function remarkText({ code, details, text }) {
  const key = known(code) ? code : pluralKey(code, Number(details.count));
  if (!known(key)) return text || code;
  return t(key).replace(/\{(\w+)(?::([\w ]+))?\}/g, (whole, name, type = "") =>
    name in details ? formatted(details[name], type) : whole,
  );
}

/**
 * One value as a placeholder of that type shows it: `formatted(0.412, "percent")` is "41.2%".
 * @param {any} value
 * @param {string} type
 * @returns {string}
 */
export function formatted(value, type) {
  if (Array.isArray(value)) return listed(value, type);
  if (value?.code) return remarkText(value);
  const [, name, digits] = /^(\D*)(\d*)$/.exec(type) ?? [];
  return name in TYPES ? TYPES[name](value, digits ? Number(digits) : undefined) : String(value);
}

/**
 * The text of a refusal. Any other error is a bug in the page, and is thrown again.
 * @param {unknown} error
 * @param {{ typed?: boolean }} [options] For a `typed` bet, the text quotes it and suggests the nearest legal one.
 */
export function refusalText(error, { typed = true } = {}) {
  if (!(error instanceof Refusal)) throw error;
  const { reason, item, nearest } = error.details;
  if (error.code === "bad_token" && reason) return t(`link-ended.${reason}`);
  const cause = remarkText(error.said);
  if (!typed || item === undefined) return cause;
  const quoted = remarkText({ code: "refused.item", details: { item, cause } });
  return nearest === undefined ? quoted : remarkText({ code: "refused.nearest", details: { cause: quoted, nearest } });
}

/** @param {unknown[]} values @param {string} type */
function listed(values, type) {
  const words = type.split(" ");
  const conjunction = ["and", "or"].includes(words[words.length - 1]) && words.pop();
  const items = values.map((value) => formatted(value, words.join("")));
  if (!conjunction || items.length < 2) return items.join(", ");
  return t(`language.${conjunction}`, { first: items.slice(0, -1).join(", "), last: items[items.length - 1] });
}

/** @param {number} value */
function decimal(value, digits = 0) {
  const text = Math.abs(value).toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** A percentage with enough digits to tell a rare event from an impossible one. @param {number} share */
function chance(share) {
  const rarer = Math.min(share, 1 - share);
  if (share <= 0 || (rarer < 1e-12 && share > 1e-12)) return percent(share, 0);
  if (rarer < 1e-6 && share < 0.5) return t("language.under", { figure: percent(1e-6, 4) });
  if (rarer < 1e-6) return t("language.over", { figure: percent(1 - 1e-6, 4) });
  return percent(share, Math.max(1 - Math.floor(Math.log10(rarer * 100)), 1));
}

/** A house's setting as the host's form calls it, from "smallest_chip" or "limits.split.maximum". @param {string} key */
function settingName(key) {
  const [, kind, end] = key.split(".");
  if (key.startsWith("pays.") && known(`kind.${kind}`)) return `${t(`kind.${kind}`)}, ${t("rules.pays")}`;
  if (key.startsWith("lucky.") && known(`maker.lucky.${kind}`)) return t(`maker.lucky.${kind}`);
  const parts = end ? [`kind.${kind}`, `host.${end}`] : [`host.${key.replace("_", "-")}`];
  return parts.every(known) ? parts.map((part) => t(part)).join(", ") : key;
}

/** @param {string} key @param {string} otherwise */
function textOr(key, otherwise) {
  return known(key) ? t(key) : otherwise;
}
