/** How stacks make room for one another, so that all stay in sight. */

/** @import { Box, Plan, Point } from "./plan.js" */

/** @typedef {{ box: Box, count: number, own: boolean }} Group The stacks on one position. `own` if all are the guest's. */
/** @typedef {Point & { size: number }} Place */

/** From one stack's centre to the next, in widths: rims may overlap, and faces may not. */
const STEP = 0.86;
/** A cloth is cramped if its cells are under this many pixels either way, as on a phone. */
const CRAMPED = 48;
const HORIZONTAL = /** @type {const} */ (["x", "width"]);
const VERTICAL = /** @type {const} */ (["y", "height"]);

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
    if (!sharing.has(box)) sharing.set(box, []);
    sharing.get(box)?.push(pile);
  }
  return sharing;
}

/**
 * A place for each stack of a group: the grid in which they can be largest.
 * @param {Group} group @param {Group[]} all @param {Plan} plan
 * @returns {Place[]}
 */
export function arrange(group, all, plan) {
  return grid({ ...group.box, ...roomFor(group, all, plan) }, group.count, plan.chip);
}

/** Whether the boxes are so small that a stack in the middle of one hides its number. @param {Plan} plan */
export function isCramped({ cell }) {
  return Math.min(cell.width, cell.height) < CRAMPED;
}

/**
 * Places for a group on a cramped cloth, where other people's stacks keep clear of what is printed. In a box they lie
 * on either side of its number or word, and the viewer's own stay in the middle. On a line they fit between the numbers.
 * @param {Box & { onLine?: boolean, kind?: string }} box @param {boolean[]} own For each stack. @param {Plan} plan
 * @returns {Place[]}
 */
export function arrangeClearOfPrint(box, own, { cell, upright, chip }) {
  const unit = Math.min(cell.width, cell.height);
  const numeral = { width: 0.62 * unit, height: 0.45 * unit };
  if (box.onLine) {
    const between = { width: cell.width - numeral.width, height: cell.height - numeral.height };
    return grid({ ...box, ...between }, own.length, Math.min(chip, between.width, between.height), 1);
  }
  const word =
    upright && box.height > box.width ? { width: 0.5 * unit, height: 1.5 * unit } : { ...numeral, width: 1.3 * unit };
  const print = box.kind === "straight" ? numeral : word;
  const [axis, extent] = box.width - print.width > box.height - print.height ? HORIZONTAL : VERTICAL;
  const free = (box[extent] - print[extent]) / 2;
  const others = own.filter((each) => !each).length;
  const [before, after] = [-1, 1].map((side) => {
    const flank = { ...box, [axis]: box[axis] + (side * (print[extent] + free)) / 2, [extent]: free };
    return grid(flank, side < 0 ? Math.floor(others / 2) : Math.ceil(others / 2), 0.62 * unit, 1);
  });
  const beside = [...before, ...after];
  const middle = grid({ ...box, [extent]: 1.1 * print[extent] }, own.length - others, chip);
  return own.map((isOwn) => /** @type {Place} */ ((isOwn ? middle : beside).shift()));
}

/**
 * The places of a grid in a box, with as many columns as let its stacks be largest.
 * @param {Box} box @param {number} count @param {number} largest @param {number} [step] As `STEP`.
 * @returns {Place[]}
 */
function grid({ x, y, width, height }, count, largest, step = STEP) {
  /** @param {number} columns */
  const sizeWith = (columns) => Math.min(largest, width / columns / step, height / Math.ceil(count / columns) / step);
  let columns = count;
  for (let fewer = count - 1; fewer > 0; fewer--) if (sizeWith(fewer) > sizeWith(columns)) columns = fewer;
  const [size, rows] = [sizeWith(columns), Math.ceil(count / columns)];
  return Array.from({ length: count }, (_, nth) => {
    const row = Math.floor(nth / columns);
    const inRow = Math.min(columns, count - row * columns);
    const [across, down] = [(nth % columns) - (inRow - 1) / 2, row - (rows - 1) / 2];
    return { x: x + across * size * step, y: y + down * size * step, size };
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
