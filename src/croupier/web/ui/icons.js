/** Line icons on a grid of 24, and the round button that shows one. */

/** @import { Attributes } from "./dom.js" */

import { h, svg } from "./dom.js";

const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  back: "M14.5 5l-7 7 7 7",
  undo: "M9 5L4.5 9.5 9 14M4.5 9.5H14a5 5 0 010 10h-4",
  rebet: "M19.5 12a7.5 7.5 0 11-2.6-5.7M17.5 2.5v4.5H13",
  clear: "M7 7l10 10M17 7L7 17",
  double: "M3.5 10l6 7M9.5 10l-6 7M13 9.5a3.5 3.5 0 116.2 2.2L13.2 17.5h7.3",
  wheel:
    "M12 3a9 9 0 100 18 9 9 0 000-18zM12 8a4 4 0 100 8 4 4 0 000-8zM12 3v5M12 16v5M3 12h5M16 12h5M5.6 5.6l3.6 3.6M14.8 14.8l3.6 3.6M18.4 5.6l-3.6 3.6M9.2 14.8l-3.6 3.6",
  racetrack: "M8.5 5.5h7a6.5 6.5 0 010 13h-7a6.5 6.5 0 010-13zM8.5 9.5h7a2.5 2.5 0 010 5h-7a2.5 2.5 0 010-5z",
  limits: "M6 3.5h12v17H6zM9 8h6M9 12h6M9 16h3.5",
  guests:
    "M9 11a3.2 3.2 0 100-6.4A3.2 3.2 0 009 11zM3 19.5a6 6 0 0112 0M15.5 4.9a3.2 3.2 0 010 5.9M17.5 14.2a6 6 0 013.5 5.3",
  quick: "M13 3L5.5 13.5H11L10.5 21l8-11H13z",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 010 6M18 6.5a7.8 7.8 0 010 11",
  check: "M5 12.5l4.5 4.5L19 7.5",
  play: "M8.5 5.5v13l10-6.5z",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  favourites: "M12 3.6l2.6 5.4 5.9.8-4.3 4.1 1 5.9L12 17l-5.2 2.8 1-5.9-4.3-4.1 5.9-.8z",
  autoplay: "M20.5 12a8.5 8.5 0 11-3-6.5M18.2 2.5v3.6h-3.6M10 8.7l5.2 3.3-5.2 3.3z",
  statistics: "M4 20h16M6.5 16.5V11M10.2 16.5V5M13.8 16.5V9M17.5 16.5V13",
  truth: "M12 4v16M8 20h8M5 7h14M5 7l-2.8 7a2.9 2.9 0 005.6 0zM19 7l-2.8 7a2.9 2.9 0 005.6 0z",
  react: "M4.5 5.5h15v10h-8l-4 3.5v-3.5h-3zM9 10.5h.01M12 10.5h.01M15 10.5h.01",
  remove: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}

/** @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export function roundButton(name, label, onclick, attributes) {
  const own = { class: "round", type: "button", "aria-label": label, title: label, onclick };
  return h("button", { ...own, ...attributes }, icon(name));
}
