/** Tells a browser that is older than Chromium 100 or iOS 15.4 to update. It must run in any, so it is written as they knew it. */

if (!window.HTMLDialogElement || !window.AbortSignal || !AbortSignal.prototype.throwIfAborted) {
  document.documentElement.className = "too-old";
}
