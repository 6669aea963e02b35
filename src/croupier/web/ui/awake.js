/** Keeping a screen awake that nobody touches for minutes: the dealer's, and the television. */

import { h } from "./dom.js";

/** @param {AbortSignal} signal */
export function stayAwake(signal) {
  // Browsers offer the lock only on HTTPS and at the machine's own address, and may refuse it.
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
  document.addEventListener("visibilitychange", ask, { signal });
  // A phone that is saving power plays nothing until it is touched.
  addEventListener("click", () => film?.paused && ask(), { signal });
  ask();
}

/** A browser stays awake for a film that fills the window, even one that cannot be seen. @param {AbortSignal} signal */
function blankFilm(signal) {
  const canvas = h("canvas", { width: 16, height: 16 });
  const film = h("video", { class: "awake", playsinline: true, "aria-hidden": true, tabindex: -1 });
  const frame = () => canvas.getContext("2d")?.fillRect(0, 0, 16, 16);
  frame();
  Object.assign(film, { muted: true, srcObject: canvas.captureStream() });
  const timer = setInterval(frame, 5000);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    film.remove();
  });
  return document.body.appendChild(film);
}
