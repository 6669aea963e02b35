/** Addresses. Everything is in the fragment, which a browser never sends. */

/** @import { Role } from "./storage.js" */

/**
 * The address of a room's screen for a role whose token this browser keeps.
 * @param {string} room
 * @param {Role} [role]
 */
export function addressOf(room, role = "guest") {
  return `#${new URLSearchParams(role === "guest" ? { room } : { room, as: role })}`;
}

/**
 * Show the screen at an address, afresh if it is the present one. "#" is the front page.
 * @param {string} address
 * @param {{ replace?: boolean }} [options]
 */
export function go(address, { replace = false } = {}) {
  const url = address === "#" ? location.pathname : address;
  if (replace || address === location.hash) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
