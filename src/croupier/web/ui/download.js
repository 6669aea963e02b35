/** Saves a file to the user's downloads. */

import { h } from "./dom.js";

/** @param {Blob} contents @param {string} name */
export function save(contents, name) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  // Safari reads the address only once its user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
