/** How stacks make room for one another, so that all stay in sight. */

/** @import { Box, Plan, Point } from "./plan.js" */

/** @typedef {{ box: Box, count: number, own: boolean }} Group The stacks on one position. `own` if all are the guest's. */
/** @typedef {Point & { size: number }} Place */

/** From one stack's centre to the next, in widths: rims may overlap, and faces may not. */
const STEP = 0.86;

/**
 * Stacks by the box that they lie in.
 * @template {{ position: string, imprisoned?: boolean }} Lying
 * @param {Plan} plan @param {Lying[]} piles
 */
export function byBox(plan, piles) {
  /** @type {Map<Box, Lying[]>} */
  const sharing = new Map();
  for (const pile of piles) {
    const box = /** @type {Box} */ ((pile.imprisoned ? plan.prisons : plan.spots).get(pile.position));
    sharing.set(box, [...(sharing.get(box) ?? []), pile]);
  }
  return sharing;
}

/**
 * A place for each stack of a group: the grid in which they can be largest.
 * @param {Group} group @param {Group[]} all @param {Plan} plan
 * @returns {Place[]}
 */
export function arrange(group, all, plan) {
  const { box, count } = group;
  const { width, height } = roomFor(group, all, plan);
  /** @param {number} columns */
  const sizeWith = (columns) => Math.min(plan.chip, width / columns / STEP, height / Math.ceil(count / columns) / STEP);
  let columns = count;
  for (let fewer = count - 1; fewer > 0; fewer--) if (sizeWith(fewer) > sizeWith(columns)) columns = fewer;
  const [size, rows] = [sizeWith(columns), Math.ceil(count / columns)];
  return Array.from({ length: count }, (_, nth) => {
    const row = Math.floor(nth / columns);
    const inRow = Math.min(columns, count - row * columns);
    const [across, down] = [(nth % columns) - (inRow - 1) / 2, row - (rows - 1) / 2];
    return { x: box.x + across * size * STEP, y: box.y + down * size * STEP, size };
  });
}

/**
 * Groups on a number and on the line beside it divide the space between them, the larger group taking more.
 * A player's own stacks keep their size among themselves, since their amounts must be read.
 * @param {Group} group @param {Group[]} all @param {Plan} plan
 */
function roomFor(group, all, { cell, chip }) {
  const { box } = group;
  const onLine = Math.max(box.width / cell.width, box.height / cell.height) < 0.9;
  let [width, height] = onLine ? [0.85 * cell.width, 0.85 * cell.height] : [box.width, box.height];
  [width, height] = [Math.max(width, 0.66 * chip), Math.max(height, 0.66 * chip)];
  for (const other of all) {
    const [dx, dy] = [Math.abs(other.box.x - box.x), Math.abs(other.box.y - box.y)];
    if (other === group || (other.own && group.own) || dx > 0.7 * cell.width || dy > 0.7 * cell.height) continue;
    const share = 2.1 / (1 + Math.sqrt(other.count / group.count));
    if (dx > dy) width = Math.min(width, share * dx);
    else height = Math.min(height, share * dy);
  }
  return { width, height };
}
