/** A guest's screen: the table where they sit, or the lobby while they have none. */

/** @import { Room } from "../core/room.js" */

import { fill, h } from "../core/dom.js";
import { Seat } from "../core/seat.js";
import { noteRoom } from "../core/storage.js";
import { complain, showNotice } from "../core/toast.js";
import { houseTitle } from "../core/wording.js";
import { salon } from "./salon.js";

/** @param {HTMLElement} root @param {Room} room */
export async function showPlayer(root, room) {
  const you = room.view.you.guest;
  const tableOf = () => (room.view.settings.ended ? undefined : room.table(room.guest(you)?.table));
  /** @type {Seat | undefined} */
  let seat;
  let shown = "";
  let worth = "";

  async function show() {
    const table = tableOf();
    const wanted = table ? `${table.id} ${table.house_revision}` : "lobby";
    if (wanted === shown) return;
    shown = wanted;
    seat?.close();
    if (!table) {
      const { showLobby } = await import("../party/index.js");
      if (shown !== wanted) return;
      const lobby = h("div");
      fill(root, lobby);
      return showLobby(lobby, room);
    }
    const opened = await Seat.open(room, table.id, you);
    if (shown !== wanted || opened.signal.aborted) return opened.close();
    seat = opened;
    const title = houseTitle(seat.house);
    document.title = `${title} · Croupier`;
    noteRoom(room.id, { title: room.view.settings.name || title });
    fill(root, salon(seat));
  }

  function note() {
    const now = room.guest(you)?.worth ?? "";
    if (now !== worth) noteRoom(room.id, { worth: now });
    worth = now;
  }

  /** A table's rules may fail to come while the connection is down. @param {unknown} error */
  function failed(error) {
    shown = "";
    complain(error);
  }

  room.on("change", () => {
    note();
    show().catch(failed);
  });
  room.on("notice", (notice) => {
    const elsewhere = notice.table !== null && notice.table !== tableOf()?.id;
    const anothers = notice.kind === "top_up" && notice.guest !== you;
    if (notice.guest === you || !(elsewhere || anothers)) showNotice(notice, room.view);
  });
  note();
  await show();
}
