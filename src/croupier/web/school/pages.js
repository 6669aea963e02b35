/** What the school's pages between questions are made of. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Result } from "./progress.js" */

import { remarkText } from "../core/remarks.js";
import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { fill, h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { correctionLines } from "./explanation.js";

/**
 * A page with a heading, which takes the focus, and a way back.
 * @param {HTMLElement} root
 * @param {{ title: string, under: string, back?: string, wide?: boolean }} head
 * @param {Child[]} children
 */
export function showPage(root, { title, under, back = "#school", wide = false }, ...children) {
  const heading = h("h1", { tabindex: -1 }, title);
  const bar = h(
    "div",
    { class: "school-bar" },
    roundButton("back", t(back === "#" ? "front-page" : "school.back"), () => go(back)),
    h("div", { class: "grow" }, heading, h("p", { class: "hint" }, under)),
  );
  fill(root, h("div", { class: `hall school baize ${wide ? "wide" : "narrow"}` }, bar, ...children));
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

/** @param {Pick<Result, "right" | "asked">} result */
export function score({ right, asked }) {
  return t("school.score", { right, asked });
}

/**
 * What was answered wrongly, each with its correction.
 * @param {Attempt[]} attempts @param {(attempt: Attempt) => Child} more
 */
export function mistakes(attempts, more) {
  const items = attempts.flatMap((attempt, nth) => {
    const told = [h("p", {}, remarkText(attempt.question.prompt)), correctionLines(attempt)];
    return attempt.right ? [] : h("li", { value: nth + 1 }, ...told, more(attempt));
  });
  return (
    items.length > 0 &&
    h("section", { class: "card" }, h("h2", {}, t("school.mistakes")), h("ol", { class: "mistakes" }, items))
  );
}
