/** The time that is left to bet or to choose. */

/** @import { Seat } from "../net/seat.js" */

import { plural } from "../core/text.js";
import { h, svg } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { ticking } from "../ui/ticking.js";

const URGENT = 5;

/** When the countdown ends, if one runs. At a timed table bets stay open while the ball runs, so the two count as one.
 * @param {Seat} seat */
export function countdownOf({ table: { phase, pace, since, deadline, countdowns } }) {
  if (deadline === null || phase === "closed" || phase === "result") return null;
  if (phase === "spinning") return { from: since - countdowns.betting * 1000, until: deadline };
  const running = pace === "timed" && phase === "betting" ? countdowns.spinning * 1000 : 0;
  return { from: since, until: deadline + running };
}

/** A ring and its seconds, which hides itself when nothing is timed. @param {Seat} seat */
export function countdown(seat) {
  const clock = ticking(seat, 250, () => countdownOf(seat));
  return rendered(clock, () => {
    const running = countdownOf(seat);
    if (!running) return h("div", { class: "countdown", role: "timer", hidden: true });
    const left = Math.max(running.until - seat.room.now(), 0);
    const whole = Math.ceil(left / 1000);
    const dashes = `${(left / (running.until - running.from)).toFixed(3)} 1`;
    const ring = {
      class: "countdown-left",
      r: 17,
      pathLength: 1,
      transform: "rotate(-90)",
      "stroke-dasharray": dashes,
    };
    return h(
      "div",
      { class: "countdown", role: "timer", "data-urgent": whole <= URGENT, "aria-label": plural("countdown", whole) },
      svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": true }, svg("circle", { r: 17 }), svg("circle", ring)),
      h("span", {}, whole),
    );
  });
}

/** "4:05", or "1:04:05". @param {number} milliseconds */
export function clockTime(milliseconds) {
  const seconds = Math.max(Math.ceil(milliseconds / 1000), 0);
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return [hours, ...rest.map((part) => String(part).padStart(2, "0"))].join(":").replace(/^0:0?/, "");
}
