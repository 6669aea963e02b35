/**
 * Translations. The page loads the catalogue of one language: the one that the address names, as a television's does,
 * or else the one that the reader has picked, or else the first of the browser's that `languages.json` lists.
 */

import { recall } from "./storage.js";

/** @type {Record<string, string>} */
const catalogue = {};

/** The languages that the page has. @type {string[]} */
export let languages = [];

/** The catalogue's language, such as "fr". */
export let language = "en";

/** The locale for numbers and dates, such as "fr-CA". */
export let locale = "en";

/** The parts that the table needs. A screen with words of its own asks for them with `loadWords`. */
const PARTS = ["table", "cloth", "party", "refusals"];

/** @param {string} name */
async function read(name) {
  return (await fetch(new URL(`../locales/${name}.json`, import.meta.url))).json();
}

/** The language that this address asks for. It carries the browser's region if there is one, as "pt-BR" does. */
function wantedTag() {
  const codeOf = (/** @type {string} */ tag) => tag.split("-")[0];
  const named = new URLSearchParams(location.hash.slice(1)).get("language") ?? "";
  const wishes = [named, recall("language", ""), ...navigator.languages.map(codeOf)];
  const code = wishes.find((each) => languages.includes(each)) ?? "en";
  return navigator.languages.find((tag) => codeOf(tag) === code) ?? code;
}

/** Whether the address or the reader now asks for another language than the one that is loaded. */
export function isOtherLanguageWanted() {
  return wantedTag().split("-")[0] !== language;
}

export async function loadCatalogue() {
  languages = await read("languages");
  const wanted = wantedTag();
  language = wanted.split("-")[0];
  // Some systems report tags that Intl refuses, such as "en-US@posix".
  locale = /^[a-z]{2,3}(-([A-Z]{2}|\d{3}))?/.exec(wanted)?.[0] ?? language;
  await Promise.all(PARTS.map(loadWords));
  document.documentElement.lang = language;
}

/** Add a part of the catalogue, from `locales/LANGUAGE/PART.json`. @param {string} part */
export async function loadWords(part) {
  Object.assign(catalogue, await read(`${language}/${part}`));
}

/** @param {string} key */
export function known(key) {
  return Object.hasOwn(catalogue, key);
}

/**
 * The text for a key, with its {placeholders} filled. Those that name a type are for `remarks.js` to fill.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  if (!known(key)) {
    console.error(`The catalogue has no "${key}"`);
    return key;
  }
  return catalogue[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * The text for `key.one` or `key.other`, as the language's grammar asks, with {count} filled.
 * @param {string} key
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export function plural(key, count, values = {}) {
  return t(pluralKey(key, count), { count: count.toLocaleString(locale), ...values });
}

/** The form of a key that the language's grammar asks for with that count. @param {string} key @param {number} count */
export function pluralKey(key, count) {
  const isSingular = t("language.singular").split(" ").includes(String(count));
  const category = new Intl.PluralRules(locale).select(count);
  // The catalogue decides on the singular, as it does for Python: Intl has "0 ficha" where Brazilians write "0 fichas".
  const form = `${key}.${isSingular ? "one" : category.replace("one", "other")}`;
  return known(form) ? form : `${key}.other`;
}

/** A name as it is written inside a sentence. German keeps the capital. @param {string} name */
export function inSentence(name) {
  return t("language.nouns") === "small" ? name.toLocaleLowerCase(locale) : name;
}
