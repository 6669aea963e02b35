/** Client-side routing. A screen's address is all in the URL's fragment, which a browser never sends to the server. */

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
 * Show the screen at an address. The current address reloads its screen. "#" is the front page.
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

/**
 * Opening a sheet pushes a spare entry onto the browser's history, so that Back closes the sheet and stays on the screen.
 * This is the page's URL while that entry is the current one.
 * @type {string | undefined}
 */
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
  // If the sheet was closed in some other way, its spare entry remained. The user meant to leave, so go back again.
  if (!sheets.length) history.back();
  sheets.pop()?.close();
  if (sheets.length) holdBack();
});
