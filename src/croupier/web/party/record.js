/** Buttons that open the room's record or a history, for screens that have no table. */

/** @import { Room } from "../net/room.js" */

import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { load } from "../ui/loading.js";

const insight = () => load(() => import("../insight/index.js"));

/** @param {Room} room */
export function fairPlayButton(room) {
  return button(t("fair.title"), async () => (await insight()).openFairPlay(room));
}

/** @param {Room} room @param {string} [guest] The guest whose history the staff want to see. */
export function historyButton(room, guest) {
  const label = t(guest ? "history.theirs" : room.view.you.guest ? "history.title" : "history.room");
  return button(label, async () => (await insight()).openHistory(room, guest));
}
