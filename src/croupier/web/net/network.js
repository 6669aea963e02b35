/** Whether other devices can reach the server, and whether any has. */

/** @import { Room } from "./room.js" */

import { request } from "./http.js";

/**
 * Only a browser on the server's own computer is told whether the server is `open` to the network, and its `addresses`.
 * @typedef {{ arrived: boolean, system: "windows" | "macos" | "linux", open?: boolean, addresses?: string[] }} Network
 */

const POLL_MILLISECONDS = 2000;

/**
 * Call `react` with the network's state until a phone has arrived, and again if the server may have been restarted.
 * @param {Room} room
 * @param {(network: Network) => void} react
 */
export function watchNetwork(room, react) {
  let arrived = false;
  const look = async () => {
    /** @type {Network | null} */
    const network = await request("/web/network").catch(() => null);
    arrived = Boolean(network?.arrived);
    if (network && !room.signal.aborted) react(network);
  };
  const timer = setInterval(() => arrived || room.commands.offline || look(), POLL_MILLISECONDS);
  room.signal.addEventListener("abort", () => clearInterval(timer));
  room.on("status", (status) => status === "live" && look());
  return look();
}
