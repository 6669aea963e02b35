/** The way to the room's record from a screen that has no table. */

/** @import { Room } from "../core/room.js" */

import { button } from "../core/controls.js";
import { t } from "../core/text.js";

/** @param {Room} room */
export function fairPlayButton(room) {
  return button(t("fair.title"), async () => (await import("../insight/index.js")).openFairPlay(room));
}
