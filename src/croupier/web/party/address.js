/** What a screen keeps in its address, so that it lasts through a reload and two windows can differ. */

import { addressOf } from "../core/route.js";

/** Where the host deals at a table. @param {string} room @param {string} table */
export function dealingAddress(room, table) {
  return `${addressOf(room, "host")}&${new URLSearchParams({ deal: "1", table })}`;
}

/** @param {"deal" | "table"} name */
export function setting(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** @param {string} table */
export function keepTable(table) {
  const address = new URLSearchParams(location.hash.slice(1));
  address.set("table", table);
  history.replaceState(history.state, "", `#${address}`);
}
