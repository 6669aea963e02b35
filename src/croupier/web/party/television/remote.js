/** The television's buttons. */

/* eslint-disable compat/compat, no-restricted-properties -- Full screen is offered only where there is such a thing. */

/** @import { Room } from "../../net/room.js" */

import { t } from "../../core/text.js";
import { sound } from "../../sound/sound.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openLanguages } from "../../ui/languages.js";
import { rendered } from "../../ui/render.js";
import { keepSetting } from "../address.js";

/** @param {Room} room */
export function remote(room) {
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // Browsers allow sound after the first click, so the Sound button may have to change.
  addEventListener("click", () => room.emit("change"), { signal: room.signal });
  return rendered(room, () => {
    const { heard } = sound;
    const toggle = () => {
      sound.muted = heard;
    };
    const speaker = button(t("tv.sound"), toggle, { "aria-pressed": heard });
    return h(
      "div",
      { class: "tv-remote" },
      speaker,
      button(t("language.title"), () => openLanguages((code) => keepSetting("language", code))),
      document.fullscreenEnabled && button(t("tv.full-screen"), enlarge),
    );
  });
}
