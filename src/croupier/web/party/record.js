/** The ways to the room's record and to a history, from a screen that has no table. */

/** @import { Room } from "../net/room.js" */

import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { load } from "../ui/loading.js";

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
