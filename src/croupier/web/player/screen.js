/** A guest's screen: the table where they sit, or the lobby while they have none. */

/** @import { Room } from "../net/room.js" */

import { noteRoom, recall, remember } from "../core/storage.js";
import { houseTitle } from "../core/wording.js";
import { Seat } from "../net/seat.js";
import { fill, h } from "../ui/dom.js";
import { tellGuest, tellRoom } from "../ui/news.js";
import { closeSheets } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { party } from "./company.js";
import { help } from "./menu.js";
import { salon } from "./salon.js";

/** @param {HTMLElement} root @param {Room} room */
export async function showPlayer(root, room) {
  const you = room.view.you.guest;
  const isOver = () => room.view.settings.ended || Boolean(room.view.game?.over);
  const tableOf = () => (isOver() ? undefined : room.table(room.guest(you)?.table));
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
      const { showLobby } = await party();
      if (shown !== wanted) return;
      document.documentElement.className = "";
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
    document.documentElement.className = "at-table";
    fill(root, salon(seat));
    if (recall("guide", /** @type {string} */ ("")) !== "due") return;
    remember("guide", "seen");
    help().then(({ openWelcome }) => opened.signal.aborted || openWelcome(opened), complain);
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
  room.when(isOver, closeSheets);
  // Of what concerns other guests, a player hears the rulings, and what the dealer repeats at this table.
  tellRoom(
    room,
    ({ kind, guest, table }) =>
      guest !== you &&
      (kind === "adjustment" || kind === "shortfall" || (kind === "oral_bet" && table === tableOf()?.id)),
  );
  note();
  await show();
  tellGuest(room);
}
