/** Sheets, which are the page's modal dialogs. */

/** @import { Child } from "./dom.js" */

import { holdBack } from "../core/route.js";
import { t } from "../core/text.js";
import { h } from "./dom.js";
import { roundButton } from "./icons.js";

/**
 * @typedef {object} Sheet
 * @property {HTMLDialogElement} dialog
 * @property {HTMLElement} body It scrolls, if it must.
 * @property {() => void} close
 * @property {AbortSignal} signal Aborted once the sheet has closed.
 */

/**
 * Open a modal sheet. Escape, Back, its cross and a press outside it all close it.
 * @param {{ title: string, wide?: boolean, class?: string }} options
 * @param {Child[]} children
 * @returns {Sheet}
 */
export function openSheet({ title, wide = false, class: name = "" }, ...children) {
  const closing = new AbortController();
  /** @type {() => void} */
  const close = () => dialog.close();
  const body = h("div", { class: "sheet-body", tabindex: 0, role: "group", "aria-label": title }, ...children);
  const dialog = h(
    "dialog",
    { class: `sheet ${wide ? "wide" : ""} ${name}`, "aria-label": title },
    h("div", { class: "sheet-head" }, h("h2", {}, title), roundButton("close", t("close"), close)),
    body,
  );
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    closing.abort();
  });
  document.body.append(dialog);
  dialog.showModal();
  holdBack();
  return { dialog, body, close, signal: closing.signal };
}

/**
 * Ask before doing something that cannot be undone.
 * @param {{ title: string, text?: string, action: string }} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, action }) {
  return new Promise((resolve) => {
    /** @param {boolean} answer */
    const say = (answer) => () => {
      resolve(answer);
      sheet.close();
    };
    const sheet = openSheet(
      { title },
      text && h("p", {}, text),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button", type: "button", onclick: say(false) }, t("cancel")),
        h("button", { class: "button primary", type: "button", onclick: say(true) }, action),
      ),
    );
    sheet.signal.addEventListener("abort", () => resolve(false));
  });
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
