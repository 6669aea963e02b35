/** Printing a page that is made for paper, in place of the screen. */

/** @import { Child } from "../ui/dom.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * A button that prints. While it is in the page, the browser's own Print command gives the same result.
 * If there are several such buttons, the one that was made last decides.
 * @param {string} label
 * @param {AbortSignal} signal Aborted when the button's screen or sheet closes.
 * @param {() => Child} contents
 */
export function printingButton(label, signal, contents) {
  const control = button(label, () => print());
  const prepare = () => {
    if (!control.isConnected) return;
    tidy();
    document.body.append(h("div", { class: "printout" }, contents()));
    document.documentElement.classList.add("printing");
    addEventListener("afterprint", tidy, { once: true });
  };
  addEventListener("beforeprint", prepare, { signal });
  return control;
}

function tidy() {
  document.querySelector(".printout")?.remove();
  document.documentElement.classList.remove("printing");
}
