/** Shows the room's notices, such as a correction or a top-up, as messages. */

/** @import { History, NoticeView } from "../protocol.js" */
/** @import { Room } from "../net/room.js" */

import { knownRoom, noteRoom } from "../core/storage.js";
import { t } from "../core/text.js";
import { noticeText } from "../core/wording.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";
import { toast } from "./toast.js";

const MOST_TOLD = 12;
/** These need no message, since the guest did them or can see them on the screen. @type {NoticeView["kind"][]} */
const EVIDENT = ["carried_off", "renamed", "new_phone", "ended", "game_over"];

/**
 * Show a guest the notices that concern them. Those from while their page was closed are listed in a sheet.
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
 * Show the room's notices that pass a filter. Bets placed by the dealer come in runs, so each replaces the last.
 * @param {Room} room
 * @param {(notice: NoticeView) => unknown} wanted
 */
export function tellRoom(room, wanted) {
  room.on("notice", (notice) => {
    if (wanted(notice))
      toast(noticeText(notice, room.view), { topic: notice.kind === "oral_bet" ? "oral bet" : undefined });
  });
}

/** Whether the staff's screens show a notice as it happens. The history lists them all. @param {NoticeView} notice */
export function isGeneral({ kind, guest }) {
  return guest
    ? ["oral_bet", "top_up", "adjustment", "shortfall", "recovered"].includes(kind)
    : !EVIDENT.includes(kind);
}
