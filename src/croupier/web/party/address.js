/** What a screen keeps in its address, so that it lasts through a reload and two windows can differ. */

import { addressOf } from "../core/route.js";

/** @typedef {"deal" | "table" | "gives" | "language"} Setting `gives` is the amount that answers a request for chips. */

/** Where the host deals at a table. @param {string} room @param {string} table */
export function dealingAddress(room, table) {
  return `${addressOf(room, "host")}&${new URLSearchParams({ deal: "1", table })}`;
}

/** @param {Setting} name */
export function setting(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** @param {Setting} name @param {string} value */
export function keepSetting(name, value) {
  const address = new URLSearchParams(location.hash.slice(1));
  address.set(name, value);
  history.replaceState(history.state, "", `#${address}`);
}
