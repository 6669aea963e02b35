/** Tells a browser that is older than Chromium 100 or iOS 15.4 to update. It uses only old syntax, so that any browser runs it. */

if (!window.HTMLDialogElement || !window.AbortSignal || !AbortSignal.prototype.throwIfAborted) {
  document.documentElement.className = "too-old";
}
