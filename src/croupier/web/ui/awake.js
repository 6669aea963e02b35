/** Keeps a screen awake that nobody touches for minutes, such as the dealer's or the television. */

import { h } from "./dom.js";

/**
 * Keep the screen on until the signal is aborted. The Wake Lock API exists only on HTTPS and localhost, and may refuse.
 * Elsewhere, as on a home network, an invisible video plays instead.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  /** @type {HTMLVideoElement | undefined} */
  let film;
  const ask = async () => {
    if (document.hidden) return;
    // eslint-disable-next-line compat/compat, no-restricted-properties -- the film stands in where it is missing.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) return lock?.release();
    if (lock) return signal.addEventListener("abort", () => lock.release());
    film ??= blankFilm(signal);
    film.play().catch(() => {});
  };
  // A video may start by itself only if it is muted, but Safari stays awake only if it is not. A touch permits that.
  const unmute = () => {
    if (!film) return;
    film.muted = false;
    film.play().catch(() => {});
  };
  document.addEventListener("visibilitychange", ask, { signal });
  addEventListener("click", unmute, { signal });
  ask();
}

/**
 * A transparent video that fills the window. Its files are twenty seconds of black with a silent audio track, since
 * Safari ignores a video with no audio. It also ignores one with `loop`, so this one is rewound before it ends.
 * @param {AbortSignal} signal
 */
function blankFilm(signal) {
  const sources = ["mp4", "webm"].map((kind) => h("source", { src: `/web/ui/awake.${kind}`, type: `video/${kind}` }));
  const ontimeupdate = () => {
    if (film.currentTime > 10) film.currentTime = 0;
  };
  /** @type {HTMLVideoElement} */
  const film = h(
    "video",
    { class: "awake", playsinline: true, "aria-hidden": true, tabindex: -1, ontimeupdate },
    sources,
  );
  film.muted = true;
  signal.addEventListener("abort", () => film.remove());
  return document.body.appendChild(film);
}
