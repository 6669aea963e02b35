/** A source for `rendered` elements that change with time, such as a countdown. */

/** @import { Source } from "./render.js" */

import { Live } from "../net/live.js";

/**
 * A source that emits `change` whenever the given one does, and also at an interval.
 * @param {Source} source @param {number} every Milliseconds. @param {() => unknown} [wanted] Whether time matters now.
 */
export function ticking(source, every, wanted = () => true) {
  const clock = new Live();
  const timer = setInterval(() => wanted() && clock.emit("change"), every);
  source.on("change", () => clock.emit("change"));
  source.signal.addEventListener("abort", () => {
    clearInterval(timer);
    clock.close();
  });
  return clock;
}
