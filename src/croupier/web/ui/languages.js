/** Choosing one of the page's languages. */

import { remember } from "../core/storage.js";
import { language, languages, t } from "../core/text.js";
import { button, pair, select } from "./controls.js";
import { openSheet } from "./sheet.js";

/** A language's name for itself, such as "Deutsch". @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** A list of the languages, in which the page's own is selected unless another is `chosen`. */
export function languageSelect(chosen = language) {
  return select(
    languages.map((code) => [code, ownName(code)]),
    chosen,
  );
}

/** @param {(code: string) => void} [keep] Stores the choice, which by default holds for this whole browser. */
export function openLanguages(keep = (code) => remember("language", code)) {
  const choices = languages.map((code) => {
    const choose = () => {
      keep(code);
      location.reload();
    };
    return button(ownName(code), choose, { lang: code, "aria-pressed": code === language });
  });
  openSheet({ title: t("language.title") }, pair(choices));
}
