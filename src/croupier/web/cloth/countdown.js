/** The time that is left to bet or to choose. */

/** @import { Seat } from "../core/seat.js" */

import { h, set, svg, write } from "../core/dom.js";
import { plural } from "../core/text.js";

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
  const ring = svg("circle", { class: "countdown-left", r: 17, pathLength: 1, transform: "rotate(-90)" });
  const seconds = h("span");
  const face = svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": true }, svg("circle", { r: 17 }), ring);
  const element = h("div", { class: "countdown", role: "timer" }, face, seconds);
  let timer = 0;
  const draw = () => {
    clearTimeout(timer);
    const running = countdownOf(seat);
    element.hidden = !running;
    if (!running || seat.signal.aborted) return;
    const left = Math.max(running.until - seat.room.now(), 0);
    const whole = Math.ceil(left / 1000);
    write(seconds, String(whole));
    set(ring, { "stroke-dasharray": `${(left / (running.until - running.from)).toFixed(3)} 1` });
    set(element, { "data-urgent": whole <= URGENT, "aria-label": plural("countdown", whole) });
    if (left) timer = setTimeout(draw, left % 250 || 250);
  };
  seat.follow(draw);
  return element;
}
