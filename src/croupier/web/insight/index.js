/** What a player may ask for beside the game. Each sheet is loaded when it is first wanted. */

/** @import { ChoiceView } from "../protocol.js" */
/** @import { Cloth } from "../cloth/cloth.js" */
/** @import { Following } from "../follow/at-table.js" */
/** @import { Room } from "../net/room.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { MenuSlots } from "../player/menu.js" */

import { recall } from "../core/storage.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { roundButton } from "../ui/icons.js";
import { load } from "../ui/loading.js";
import { framed } from "../ui/render.js";
import { complain } from "../ui/toast.js";
import { checkCommitments } from "./commitments.js";
import { worths } from "./odds.js";
import { Overlay } from "./overlay.js";

/**
 * The places that the table keeps free.
 * @typedef {object} Slots
 * @property {HTMLElement} truth A line under the cloth.
 * @property {HTMLElement} stop It lies over Spin.
 * @property {MenuSlots} menu
 * @property {HTMLElement} tools
 * @property {Cloth} cloth
 * @property {Cloth["mark"]} mark
 * @property {(explain: (choice: ChoiceView) => Node) => void} choice
 */

/** @template Module @param {() => Promise<Module>} module */
function styled(module) {
  return load(module, "charts/charts.css", "insight/sheets.css", "insight/figures.css");
}

/** @param {Room} room @param {string} [guest] Whose, if the dealer or the host asks for one's. */
export async function openHistory(room, guest) {
  await (await styled(() => import("./history.js"))).openHistory(room, guest);
}

/** @param {Room} room */
export async function openFairPlay(room) {
  (await styled(() => import("./fair-play.js"))).openFairPlay(room);
}

/** @param {Seat} seat @param {Slots} slots */
export function attach(seat, slots) {
  checkCommitments(seat, () => openFairPlay(seat.room).catch(complain));
  slots.choice(worths);
  /** @type {Following | undefined} */
  let following;
  const loadFollowing = async () => {
    const loaded = await (await styled(() => import("../follow/at-table.js"))).Following.at(seat, slots);
    following ??= loaded;
    return following;
  };
  const follow = async () => (await loadFollowing()).open();
  const open = {
    favourites: async () => (await styled(() => import("./favourites.js"))).openFavourites(seat),
    autoplay: async () => {
      if (following?.isUnderWay) return follow();
      await (await styled(() => import("./autoplay-sheet.js"))).openAutoplay(seat, slots.stop, follow);
    },
    statistics: async () => (await styled(() => import("./statistics.js"))).openStatistics(seat, overlay),
    truth: async () => (await styled(() => import("./truth.js"))).openTruth(seat, overlay),
    history: () => openHistory(seat.room),
    fair: () => openFairPlay(seat.room),
  };
  /** @type {Overlay} */
  const overlay = new Overlay(seat, slots, () => open.truth().catch(complain));
  /** @param {(keyof typeof open)[]} names */
  const entries = (...names) => names.map((name) => button(t(`${name}.title`), open[name]));
  slots.menu.betting.append(...entries("favourites", "autoplay"), watchButton(seat));
  slots.menu.figures.append(...entries("statistics", "history", "truth"));
  slots.menu.rules.append(...entries("fair"));
  for (const name of /** @type {const} */ (["favourites", "autoplay", "statistics"]))
    slots.tools.append(roundButton(name, t(`${name}.title`), () => open[name]().catch(complain)));
  // The rest of what is kept is read by follow/kept.js.
  const followed = recall("following", { rooms: /** @type {{ room: string }[]} */ ([]) }).rooms;
  if (followed.some(({ room }) => room === seat.room.id))
    loadFollowing()
      .then((each) => each.resume())
      .catch(complain);
}

/** The menu's entry that asks for a spin with no stake. @param {Seat} seat */
function watchButton(seat) {
  const watch = button(t("menu.watch"), () => seat.send({ type: "spin", quick: seat.quick, watch: true }));
  return framed(seat, watch, () => ({
    hidden: seat.table.pace !== "on-demand" || Boolean(seat.room.view.game) || seat.staked > 0,
  }));
}
