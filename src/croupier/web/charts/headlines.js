/** A few large figures, each under its name. */

/** @import { Child } from "../ui/dom.js" */

import { h } from "../ui/dom.js";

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
