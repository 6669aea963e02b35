/** The house maker's fields for lucky numbers. What they cannot read goes to the server as it was typed, to be refused. */

import { t } from "../../core/text.js";
import { field, hint, select, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @typedef {{ counts: (number | string)[], pays: Record<string, number | string> }} LuckyKeys */

/** @type {LuckyKeys} */
const EXAMPLE = { counts: [1, 2, 3], pays: { 49: 3, 99: 1 } };

/** @param {LuckyKeys} [given] The house's `lucky` keys, if it has any. */
export function luckyFields(given) {
  const wanted = select(
    ["none", "drawn"].map((value) => [value, t(`maker.lucky.${value}`)]),
    given ? "drawn" : "none",
  );
  const terms = given ?? EXAMPLE;
  const pairs = Object.entries(terms.pays).map((pair) => pair.join(" = "));
  const counts = textInput(terms.counts.join(" "), { required: false, maxlength: 400 });
  const pays = textInput(pairs.join(", "), { required: false, maxlength: 600 });
  const details = h(
    "div",
    { class: "form", hidden: !given },
    field(t("maker.lucky.counts"), counts),
    field(t("maker.lucky.pays"), pays),
    hint(t("maker.lucky.hint")),
  );
  wanted.addEventListener("change", () => {
    details.hidden = wanted.value === "none";
  });
  return {
    element: h("div", { class: "form" }, field(t("lucky.title"), wanted), details),
    /** @returns {LuckyKeys | undefined} */
    keys: () => (details.hidden ? undefined : { counts: words(counts.value).map(whole), pays: weights(pays.value) }),
  };
}

/** Odds that are given twice have their weights added, and odds with no weight have the weight 1. @param {string} text */
function weights(text) {
  /** @type {LuckyKeys["pays"]} */
  const found = {};
  for (const entry of words(text.replace(/\s*[=:]\s*/g, "="))) {
    const [odds, ...rest] = entry.split("=");
    const [weight, earlier] = [whole(rest.join("=") || "1"), found[odds] ?? 0];
    found[odds] = typeof weight === "number" && typeof earlier === "number" ? earlier + weight : entry;
  }
  return found;
}

/** @param {string} text */
function words(text) {
  return text.split(/[\s,;]+/).filter(Boolean);
}

/** @param {string} word */
function whole(word) {
  return /^\d+$/.test(word) ? Number(word) : word;
}
