/** The player's switches, which the browser remembers. */

/** @import { IconName } from "../ui/icons.js" */
/** @import { Seat } from "../net/seat.js" */

import { clothLayout, clothWords } from "../cloth/cloth.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { sound } from "../sound/sound.js";

/**
 * All are in the menu, and those with an icon are in the top bar too.
 * @typedef {{ label: string, icon?: IconName, read: () => boolean, turn: (on: boolean) => void }} Preference
 */

/** @param {Seat} seat */
export function preferences(seat) {
  /** @type {Preference} */
  const quick = { label: t("menu.quick"), icon: "quick", read: () => seat.quick, turn: (on) => remember("quick", on) };
  /** @type {Preference} */
  const audible = {
    label: t("menu.sound"),
    icon: "sound",
    read: () => !sound.muted,
    turn(on) {
      sound.muted = !on;
    },
  };
  /** @type {Preference} */
  const french = {
    label: t("menu.french-cloth"),
    read: () => clothWords(seat) === "fr",
    turn: (on) => remember("cloth", on ? "fr" : "en"),
  };
  /** @type {Preference} */
  const wide = {
    label: t("menu.french-layout"),
    read: () => clothLayout(seat) === "french",
    turn: (on) => remember("layout", on ? "french" : "american"),
  };
  /** @type {Preference} */
  const reactions = {
    label: t("menu.reactions"),
    read: () => recall("reactions", true),
    turn: (on) => remember("reactions", on),
  };
  const amongFriends = seat.players.length > 1 && !seat.crowded;
  return [
    ...(seat.table.pace === "on-demand" ? [quick] : []),
    audible,
    wide,
    french,
    ...(amongFriends ? [reactions] : []),
  ];
}

/** @param {Seat} seat @param {Preference} preference */
export function flip(seat, { read, turn }) {
  turn(!read());
  seat.refresh();
}
