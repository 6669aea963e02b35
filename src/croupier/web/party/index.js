/** The entry to a casino night's screens and sheets. The staff's screens are fetched only when they are opened. */

/** @import { Room } from "../net/room.js" */

import { load } from "../ui/loading.js";
import { setting } from "./address.js";

export { band } from "./face.js";
export { showCard } from "./guest/card.js";
export { openChipsSheet } from "./guest/colour-chips.js";
export { showJoin } from "./guest/join.js";
export { showLobby } from "./guest/lobby.js";
export { openRoomSheet } from "./guest/room-sheet.js";
export { openNewParty } from "./host/opening.js";

/**
 * The screen of a host, a dealer, a cashier or a television.
 * @param {HTMLElement} root
 * @param {Room} room
 */
export async function showScreen(root, room) {
  const { role } = room.view.you;
  if (role === "cashier") return (await load(() => import("./cashier.js"))).showCashier(root, room);
  if (role === "television")
    return (
      await load(
        () => import("./television/screen.js"),
        "party/television/television.css",
        "party/television/boards.css",
        "party/television/occasions.css",
        "party/television/finale.css",
        "cloth/guide.css",
      )
    ).showTelevision(root, room);
  if (role === "dealer" || setting("deal"))
    return (
      await load(() => import("./dealer/screen.js"), "party/dealer/dealer.css", "party/dealer/oral.css")
    ).showDealer(root, room);
  return (await load(() => import("./host/desk.js"), "party/host/desk.css", "party/host/cards.css")).showDesk(
    root,
    room,
  );
}
