/** How a drill's work is done, in a sheet. */

/** @import { Seat } from "../core/seat.js" */
/** @import { Course } from "./course.js" */

import { button, row } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/text.js";
import { openRules } from "../player/rules.js";
import { worded } from "./wording.js";

/** The rule card reads nothing of a seat but its house. @param {Course} course */
export function openHouseRules({ house }) {
  openRules(/** @type {Seat} */ ({ house }));
}

/** It ends when the sheet has closed. @param {Course} course @param {string} drill */
export function openPrimer(course, drill) {
  const [method, ...facts] = course.primers[drill].map((text) => worded(course.house, text));
  const items = facts.map((fact) => h("li", {}, fact));
  /** @type {() => void} */
  const close = () => sheet.close();
  const sheet = openSheet(
    { title: t(`school.title.${drill}`) },
    h("p", {}, method),
    h("ul", { class: "primer" }, items),
    row(
      button(t("rules.open"), () => openHouseRules(course)),
      button(t("school.ready"), close, { class: "button primary" }),
    ),
  );
  return new Promise((closed) => sheet.signal.addEventListener("abort", closed));
}
