/** What a screen keeps in its address, so that it lasts through a reload and two windows can differ. */

/** @param {"deal" | "table"} name */
export function setting(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** @param {string} table */
export function keepTable(table) {
  const address = new URLSearchParams(location.hash.slice(1));
  address.set("table", table);
  history.replaceState(null, "", `#${address}`);
}
