/** Translations. The page loads the catalogue of one language: the first of the browser's that `languages.json` lists. */

/** @type {Record<string, string>} */
const catalogue = {};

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

export async function loadCatalogue() {
  /** @type {string[]} */
  const languages = await read("languages");
  const wanted = navigator.languages.find((tag) => languages.includes(tag.split("-")[0])) ?? "en";
  language = wanted.split("-")[0];
  // Some systems report tags that Intl refuses, such as "en-US@posix".
  locale = /^[a-z]{2,3}(-[A-Z]{2})?/.exec(wanted)?.[0] ?? language;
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
  const form = `${key}.${new Intl.PluralRules(locale).select(count)}`;
  return known(form) ? form : `${key}.other`;
}
