/** The ways to the room's record and to a history, from a screen that has no table. */

/** @import { Room } from "../core/room.js" */

import { button } from "../core/controls.js";
import { load } from "../core/loading.js";
import { t } from "../core/text.js";

const insight = () => load(() => import("../insight/index.js"));

/** @param {Room} room */
export function fairPlayButton(room) {
  return button(t("fair.title"), async () => (await insight()).openFairPlay(room));
}

/** @param {Room} room @param {string} [guest] Whose, if the dealer or the host asks for one's. */
export function historyButton(room, guest) {
  const label = t(guest ? "history.theirs" : room.view.you.guest ? "history.title" : "history.room");
  return button(label, async () => (await insight()).openHistory(room, guest));
}
