/** A few large figures in a row, each under its name. */

import { h } from "./dom.js";

/** @param {[name: string, figure: string, tone?: string][]} named */
export function figures(...named) {
  const items = named.map(([name, figure, tone]) =>
    h("div", {}, h("dt", { class: "caption" }, name), h("dd", { class: tone }, figure)),
  );
  return h("dl", { class: "figures" }, items);
}
