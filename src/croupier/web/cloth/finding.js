/** Which position a pointer or an arrow key leads to. */

/** @import { Plan, Point, Spot } from "./plan.js" */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How many pixels a finger may be off a position. */
export const THUMB_SLACK = 16;
/** Positions that are in line may be off it by this many pixels, from rounding. */
const TOLERANCE = 0.5;
const LAST_RESORT = 5000;

/**
 * The position at a point, or the nearest within `slack` pixels. Lines lie over the boxes that they divide.
 * @param {Plan} plan @param {Point} point @param {number} slack
 */
export function spotAt(plan, { x, y }, slack) {
  return cheapest(plan.targets, (spot) => {
    const [dx, dy] = [Math.abs(x - spot.x) - spot.width / 2, Math.abs(y - spot.y) - spot.height / 2];
    const away = Math.hypot(Math.max(dx, 0), Math.max(dy, 0));
    return away > slack ? Number.POSITIVE_INFINITY : away - (spot.onLine ? 0.001 : 0);
  });
}

/**
 * The nearest position that is in line, in a direction.
 * @param {Spot[]} spots @param {Spot} from @param {[number, number]} direction
 */
export function spotToward(spots, from, [dx, dy]) {
  const breadth = dx ? "height" : "width";
  return cheapest(spots, (spot) => {
    const ahead = (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const aside = Math.abs(dx ? spot.y - from.y : spot.x - from.x);
    const inLine = aside <= Math.max(from[breadth], spot[breadth]) / 2 + TOLERANCE;
    if (ahead < TOLERANCE || !inLine) return Number.POSITIVE_INFINITY;
    // A line along the side of a box is not ahead of it.
    const alongside = spot.onLine && aside > TOLERANCE && Math.abs(aside - from[breadth] / 2) < TOLERANCE;
    return ahead + aside / 4 + (alongside ? LAST_RESORT : 0);
  });
}

/** None, if every cost is infinite. @param {Spot[]} spots @param {(spot: Spot) => number} cost */
function cheapest(spots, cost) {
  const costs = spots.map(cost);
  const least = Math.min(...costs);
  return Number.isFinite(least) ? spots[costs.indexOf(least)] : undefined;
}
