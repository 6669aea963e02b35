/** Passing messages, for the eye and for screen readers. */

import { h } from "./dom.js";
import { refusalText } from "./wording.js";

const MOST_SHOWN = 3;

/**
 * A region inside the uppermost sheet, if there is one, since all that lies under a sheet is inert.
 * @param {string} name
 */
function region(name) {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return host.querySelector(`:scope > .${name}`) ?? host.appendChild(h("div", { class: name, "aria-live": "polite" }));
}

/**
 * @param {string} text
 * @param {{ refusal?: boolean }} [options]
 */
export function toast(text, { refusal = false } = {}) {
  const shelf = region("toasts");
  for (const old of [...shelf.children])
    if (old.textContent === text || (refusal && old.matches(".refusal"))) old.remove();
  const note = h("p", { class: refusal ? "toast refusal" : "toast", role: refusal ? "alert" : null }, text);
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstElementChild?.remove();
  setTimeout(() => note.remove(), 3000 + 45 * text.length);
}

/**
 * Show why something was refused: `room.send(...).catch(complain)`.
 * @param {unknown} error
 */
export function complain(error) {
  toast(refusalText(error), { refusal: true });
}

/**
 * Say something to screen readers only.
 * @param {string} text
 * @param {string} [lang] If it is not the page's.
 */
export function announce(text, lang) {
  const line = h("p", { lang }, text);
  region("spoken").append(line);
  setTimeout(() => line.remove(), 10_000);
}
