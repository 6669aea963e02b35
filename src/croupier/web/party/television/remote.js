/** The television's two buttons, and keeping its screen awake. */

import { button } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { sound } from "../../sound/sound.js";

/** @param {AbortSignal} signal */
export function remote(signal) {
  // A page that nobody has touched is silent whatever it remembers, and its button says so.
  const heard = () => !sound.muted && navigator.userActivation?.hasBeenActive !== false;
  const toggle = () => {
    sound.muted = speaker.ariaPressed === "true";
  };
  const speaker = button(t("tv.sound"), toggle, { "aria-pressed": heard() });
  addEventListener("click", () => speaker.setAttribute("aria-pressed", String(heard())), { signal });
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // Browsers offer the lock only on HTTPS and at the machine's own address, and may refuse it.
  const stayAwake = async () => {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", stayAwake, { signal });
  stayAwake();
  return h("div", { class: "tv-remote" }, speaker, document.fullscreenEnabled && button(t("tv.full-screen"), enlarge));
}
