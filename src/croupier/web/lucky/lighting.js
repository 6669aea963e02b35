/**
 * When each lucky number lights up. All of a round's numbers arrive with the close, and are then shown one by one.
 * They are timed by the server's clock, so that every screen lights the same one at once, and a reload does not start over.
 */

/** @import { LuckyNumberView, TableView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

/** In milliseconds: the wait after the close, the longest wait between two numbers, and the most for all at a real wheel. */
const FIRST = 250;
const LONGEST_STEP = 650;
const LIVE_SPAN = 3500;
/** The share of a drawn ball's flight in which they must all light up, so that none comes after the ball starts to drop. */
const SHARE_OF_FLIGHT = 0.45;
/** There are never more than about three steps a second, so a round with many numbers lights several at each. */
const SHORTEST_STEP = 350;

/**
 * The numbers that are lit by now, and the milliseconds until the next one is.
 * @param {TableView} table @param {number} now
 * @returns {{ lit: LuckyNumberView[], next?: number }}
 */
export function lightingOf({ lucky, phase, since, deadline }, now) {
  const numbers = lucky?.numbers ?? [];
  if (phase !== "closed" || !numbers.length) return { lit: numbers };
  const span = deadline ? SHARE_OF_FLIGHT * (deadline - since) : LIVE_SPAN;
  const steps = Math.min(numbers.length, Math.max(Math.floor(span / SHORTEST_STEP), 1));
  const step = Math.min(span / steps, LONGEST_STEP);
  const taken = Math.max(Math.floor((now - since - FIRST) / step) + 1, 0);
  if (taken >= steps) return { lit: numbers };
  const lit = numbers.slice(0, Math.ceil((taken * numbers.length) / steps));
  return { lit, next: Math.ceil(since + FIRST + taken * step - now) };
}

/** @param {Seat} seat */
export function litAt(seat) {
  return lightingOf(seat.table, seat.room.now()).lit;
}

/** Refresh a seat whenever another number is due at one of the layouts. @param {Seat} seat @param {() => Seat[]} layouts */
export function keepLighting(seat, layouts) {
  let timer = 0;
  const plan = () => {
    clearTimeout(timer);
    const waits = layouts().flatMap(({ table }) => lightingOf(table, seat.room.now()).next ?? []);
    if (waits.length) timer = setTimeout(seat.refresh, Math.min(...waits));
  };
  seat.on("change", plan);
  seat.refresh();
}
