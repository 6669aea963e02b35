/** Drawing what changes with the clock, which no change of the room announces. */

/** @import { Source } from "./render.js" */

import { Live } from "../net/live.js";

/**
 * It changes whenever its source does, and every so often besides.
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
