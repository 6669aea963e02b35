/** Being told: what the server's list says has happened, as messages. */

/** @import { History, NoticeView } from "../protocol.js" */
/** @import { Room } from "../net/room.js" */

import { knownRoom, noteRoom } from "../core/storage.js";
import { t } from "../core/text.js";
import { noticeText } from "../core/wording.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";
import { toast } from "./toast.js";

const MOST_TOLD = 12;
/** The guest has just done these, or sees them on the screen. @type {NoticeView["kind"][]} */
const EVIDENT = ["carried_off", "renamed", "new_phone", "ended", "game_over"];

/**
 * Tell a guest all that concerns them. What happened while their page was closed waits in a sheet until it is read.
 * @param {Room} room
 */
export function tellGuest(room) {
  const latest = () => [room.view.settings.restores, room.guest(room.view.you.guest)?.notice ?? 0];
  let told = knownRoom(room.id)?.told ?? [room.view.settings.restores, 0];
  let [asking, away] = [false, true];

  async function ask() {
    const [restores, notice] = latest();
    if (asking) return;
    if (restores !== told[0] || notice > told[1]) {
      asking = true;
      /** @type {History | null} */
      const history = await room.request(`/history?notices=true&rounds=false&limit=${MOST_TOLD}`).catch(() => null);
      asking = false;
      if (!history || room.signal.aborted) return;
      const notices = history.plays.flatMap((play) => play.notice ?? []);
      const since = restores === told[0] ? told[1] : (notices.find(({ kind }) => kind === "restored")?.id ?? 1) - 1;
      told = [restores, Math.max(notice, notices[0]?.id ?? 0)];
      noteRoom(room.id, { told });
      show(notices.filter(({ id, kind }) => id > since && !EVIDENT.includes(kind)).reverse());
      ask();
    }
    away = false;
  }

  /** @param {NoticeView[]} notices */
  function show(notices) {
    const texts = notices.map((notice) => noticeText(notice, room.view));
    if (!texts.length) return;
    const bets = notices.every(({ kind }) => kind === "oral_bet");
    const stays = document.hidden || notices.some(({ kind }) => kind === "message");
    if (!away) return toast(texts.join(" "), { topic: bets ? "own bet" : undefined, stays });
    const items = texts.map((text) => h("li", {}, text));
    openSheet({ title: t("news.away") }, h("ul", { class: "news" }, items));
  }

  room.when(latest, ask);
  room.on("status", (status) => status === "live" && ask());
  ask();
}

/**
 * Pass on those of the room's notices that are wanted. Each kind that comes in runs takes the place of the last.
 * @param {Room} room
 * @param {(notice: NoticeView) => unknown} wanted
 */
export function tellRoom(room, wanted) {
  room.on("notice", (notice) => {
    if (wanted(notice))
      toast(noticeText(notice, room.view), { topic: notice.kind === "oral_bet" ? "oral bet" : undefined });
  });
}

/** What the dealer, the host and the room are told as it happens. The rest is for its guest, and for the list. @param {NoticeView} notice */
export function isGeneral({ kind, guest }) {
  return guest
    ? ["oral_bet", "top_up", "adjustment", "shortfall", "recovered"].includes(kind)
    : !EVIDENT.includes(kind);
}
