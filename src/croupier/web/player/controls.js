/** @import { IconName } from "../core/icons.js" */

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** @param {IconName} name @param {string} label @param {() => unknown} onclick */
export function roundButton(name, label, onclick) {
  return h("button", { class: "round", type: "button", "aria-label": label, title: label, onclick }, icon(name));
}
