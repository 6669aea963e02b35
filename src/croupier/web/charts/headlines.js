/** A few large figures, each under its name. */

/** @import { Child } from "../core/dom.js" */

import { h } from "../core/dom.js";

/** @param {[name: string, figure: Child, detail?: string][]} figures */
export function headlines(...figures) {
  return h(
    "dl",
    { class: "headlines" },
    figures.map(([name, figure, detail]) =>
      h("div", {}, h("dt", { class: "caption" }, name), h("dd", {}, figure, detail && h("small", {}, detail))),
    ),
  );
}
