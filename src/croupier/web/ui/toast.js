/** Short messages over the page (toasts), and announcements for screen readers. */

import { refusalText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { Refusal } from "../net/http.js";
import { h } from "./dom.js";
import { roundButton } from "./icons.js";

const MOST_SHOWN = 3;

/**
 * The live region of that name. It is inside the top sheet if one is open, since everything under a sheet is inert.
 * @param {string} name
 */
function region(name) {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return host.querySelector(`:scope > .${name}`) ?? host.appendChild(h("div", { class: name, "aria-live": "polite" }));
}

/**
 * Show a message. Its cross, Escape and a press anywhere on it all close it, and that press never reaches the cloth.
 * @param {string} text
 * @param {{ refusal?: boolean, topic?: string, stays?: boolean }} [options] It replaces any earlier message on the same
 * `topic`. It goes after a few seconds, unless it `stays`.
 */
export function toast(text, { refusal = false, topic = refusal ? "refusal" : text, stays = false } = {}) {
  const shelf = region("toasts");
  withdraw(topic);
  const look = refusal ? { class: "toast refusal", role: "alert" } : { class: "toast" };
  const close = () => withdraw(topic);
  // A message that is about to go by itself would only get in the way of the Tab key.
  const cross = roundButton("close", t("dismiss"), close, { tabindex: stays ? 0 : -1 });
  const note = h("p", { ...look, "data-topic": topic, onclick: close }, h("span", {}, text), cross);
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstElementChild?.remove();
  if (!stays) setTimeout(() => note.remove(), 3000 + 45 * text.length);
}

// While a sheet is open, Escape belongs to it, and its messages close with it.
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) region("toasts").replaceChildren();
});

/** Remove the message on a topic. @param {string} topic */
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

/** Whether a refusal needs no message: an accidental second press, or a command that the user cancelled. @param {unknown} error */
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
