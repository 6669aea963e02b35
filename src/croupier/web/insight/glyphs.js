/** Line icons in the manner of core/icons.js, for what loads late. */

import { svg } from "../core/dom.js";

const PATHS = {
  favourites: "M12 3.6l2.6 5.4 5.9.8-4.3 4.1 1 5.9L12 17l-5.2 2.8 1-5.9-4.3-4.1 5.9-.8z",
  autoplay: "M20.5 12a8.5 8.5 0 11-3-6.5M18.2 2.5v3.6h-3.6M10 8.7l5.2 3.3-5.2 3.3z",
  statistics: "M4 20h16M6.5 16.5V11M10.2 16.5V5M13.8 16.5V9M17.5 16.5V13",
  truth: "M12 4v16M8 20h8M5 7h14M5 7l-2.8 7a2.9 2.9 0 005.6 0zM19 7l-2.8 7a2.9 2.9 0 005.6 0z",
  remove: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
};

/** @param {keyof typeof PATHS} name */
export function glyph(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
