/** Passing messages, for the eye and for screen readers. */

import { refusalText } from "../core/remarks.js";
import { Refusal } from "../net/http.js";
import { h } from "./dom.js";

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
 * A press on it puts it away, and never reaches the cloth that it hides.
 * @param {string} text
 * @param {{ refusal?: boolean, topic?: string, stays?: boolean }} [options] It takes the place of the last on the same
 * topic. One that `stays` waits to be put away.
 */
export function toast(text, { refusal = false, topic = refusal ? "refusal" : text, stays = false } = {}) {
  const shelf = region("toasts");
  withdraw(topic);
  const look = refusal ? { class: "toast refusal", role: "alert" } : { class: "toast" };
  const note = h("p", { ...look, "data-topic": topic, onclick: () => withdraw(topic) }, text);
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstElementChild?.remove();
  if (!stays) setTimeout(() => note.remove(), 3000 + 45 * text.length);
}

/** @param {string} topic */
export function withdraw(topic) {
  for (const note of document.querySelectorAll(".toast")) if (note.getAttribute("data-topic") === topic) note.remove();
}

/**
 * Show why something was refused: `room.send(...).catch(complain)`.
 * @param {unknown} error
 */
export function complain(error) {
  if (!isQuiet(error)) toast(refusalText(error), { refusal: true });
}

/** A key that bounced, or a command that its own sender took back, needs no word. @param {unknown} error */
export function isQuiet(error) {
  return error instanceof Refusal && (error.code === "repeated" || error.code === "recalled");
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
