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
  if (replace || held || address === location.hash) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  held = undefined;
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** The address, while the browser's history stands on a spare entry that Back takes in place of the screen. @type {string | undefined} */
let held = history.state?.spare ? location.href : undefined;

/** Let the next Back close a sheet, instead of leaving the screen. */
export function holdBack() {
  if (!held) history.pushState({ spare: true }, "");
  held = location.href;
}

addEventListener("popstate", () => {
  const left = held === location.href && !history.state?.spare;
  held = history.state?.spare ? location.href : undefined;
  if (!left) return;
  const sheets = /** @type {HTMLDialogElement[]} */ ([...document.querySelectorAll("dialog[open]")]);
  // A sheet that was closed in another way has left its entry behind, and this Back was meant for the screen.
  if (!sheets.length) history.back();
  sheets.pop()?.close();
  if (sheets.length) holdBack();
});
