/** What a player may ask for beside the game. Each sheet is loaded when it is first wanted. */

/** @import { ChoiceView } from "../protocol.js" */
/** @import { Cloth } from "../cloth/cloth.js" */
/** @import { Room } from "../core/room.js" */
/** @import { Seat } from "../core/seat.js" */

import { h, loadStyle } from "../core/dom.js";
import { roundButton } from "../core/icons.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { worths } from "./odds.js";
import { Overlay } from "./overlay.js";
import { witness } from "./witness.js";

/**
 * The places that the table keeps free.
 * @typedef {object} Slots
 * @property {HTMLElement} truth A line under the cloth.
 * @property {HTMLElement} stop It lies over Spin.
 * @property {HTMLElement} menu
 * @property {HTMLElement} tools
 * @property {Cloth["mark"]} mark
 * @property {(explain: (choice: ChoiceView) => Node) => void} choice
 */

/** @template Module @param {Promise<Module>} module */
async function styled(module) {
  const styles = ["sheets.css", "figures.css"].map((name) => loadStyle(new URL(name, import.meta.url)));
  await Promise.all([module.catch(() => toast(t("refusal.unreachable"), { refusal: true })), ...styles]);
  return module;
}

/** @param {Room} room */
export async function openHistory(room) {
  (await styled(import("./history.js"))).openHistory(room);
}

/** @param {Room} room */
export async function openFairPlay(room) {
  (await styled(import("./fair-play.js"))).openFairPlay(room);
}

/** @param {Seat} seat @param {Slots} slots */
export function attach(seat, slots) {
  witness(seat, () => openFairPlay(seat.room));
  slots.choice(worths);
  loadStyle(new URL("table.css", import.meta.url)).then(() => offer(seat, slots));
}

/** @param {Seat} seat @param {Slots} slots */
function offer(seat, slots) {
  const open = {
    favourites: async () => (await styled(import("./favourites.js"))).openFavourites(seat),
    autoplay: async () => (await styled(import("./autoplay-sheet.js"))).openAutoplay(seat, slots.stop),
    statistics: async () => (await styled(import("./statistics.js"))).openStatistics(seat, overlay),
    truth: async () => (await styled(import("./truth.js"))).openTruth(seat, overlay),
    history: () => openHistory(seat.room),
    fair: () => openFairPlay(seat.room),
  };
  /** @type {Overlay} */
  const overlay = new Overlay(seat, slots, open.truth);
  for (const [name, onclick] of Object.entries(open))
    slots.menu.append(h("button", { class: "button", type: "button", onclick }, t(`${name}.title`)));
  for (const name of /** @type {const} */ (["favourites", "autoplay", "statistics"]))
    slots.tools.append(roundButton(name, t(`${name}.title`), open[name]));
}
