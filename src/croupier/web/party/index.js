/** Casino night: the screens and sheets that a room with company needs. Each is fetched when it is first wanted. */

/** @import { Room } from "../core/room.js" */

import { loadStyle } from "../core/dom.js";
import { setting } from "./address.js";

export { openChipsSheet } from "./guest/colour-chips.js";
export { showJoin } from "./guest/join.js";
export { showLobby } from "./guest/lobby.js";
export { openRoomSheet } from "./guest/room-sheet.js";
export { openNewParty } from "./host/opening.js";

await loadStyle(new URL("party.css", import.meta.url));

/**
 * The screen of a host, a dealer or a television.
 * @param {HTMLElement} root
 * @param {Room} room
 */
export async function showScreen(root, room) {
  const { role } = room.view.you;
  if (role === "television") return (await import("./television/screen.js")).showTelevision(root, room);
  if (role === "dealer" || setting("deal")) return (await import("./dealer/screen.js")).showDealer(root, room);
  return (await import("./host/desk.js")).showDesk(root, room);
}
