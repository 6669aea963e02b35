/**
 * Where everything lies on the cloth.
 *
 * It is worked out in cells, with `u` along the layout from the zero and `v` across it from the third column,
 * and then turned into pixels for the box that the cloth was given.
 */

/** @import { CallBetView, HouseView, PositionView } from "../protocol.js" */

/** @typedef {[u0: number, v0: number, u1: number, v1: number]} Span */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box Its point is its centre. */
/**
 * A position, with the box in which it is pointed at. Chips go to the centre. The French cloth has some positions on
 * both sides, where the second is a `twin`, and lines that stand for a `call` on the two boxes that they divide.
 * @typedef {PositionView & Box & { onLine: boolean, twin?: boolean, call?: CallBetView }} Spot
 */
/**
 * @typedef {object} Plan
 * @property {HouseView["layout"]} layout
 * @property {boolean} upright
 * @property {Spot[]} targets All that can be pointed at.
 * @property {Map<string, Spot>} spots Where each position's chips lie.
 * @property {Map<string, Box>} prisons By even chance.
 * @property {Box} cell The box of one number.
 * @property {number} chip A chip's width.
 * @property {(u: number, v: number) => Point} point
 */
/**
 * What lies around the numbers.
 * @typedef {object} Surround
 * @property {[from: number, to: number]} across
 * @property {number} longest How much longer than broad a cell may be.
 * @property {Record<string, Span[]>} boxes By position.
 * @property {Record<string, Span>} prisons
 */

const FOOT = 14;
const PRISON = 0.36;
/** How far into a cell the line beside it can be pointed at. */
const REACH = 0.21;
const MARGIN = 3;
/** The layout stands upright in a box that is narrower than this for its height, since its cells are then larger. */
const UPRIGHT_BELOW = 1.3;
/** A close-up is so many cells across the layout, with so many to spare along it. A cell has at most so many pixels. */
const CLOSE = { across: 3.75, spare: 0.15, largest: 150, margin: 12 };

/**
 * @param {HouseView} house
 * @param {{ width: number, height: number }} room
 * @param {Plan["layout"]} layout
 * @param {Point} [centre] Where the middle of the layout lies.
 * @returns {Plan}
 */
export function planCloth(house, { width, height }, layout, centre = { x: width / 2, y: height / 2 }) {
  const upright = width < UPRIGHT_BELOW * height;
  const isFrench = layout === "french";
  const surround = (isFrench ? frenchSurround : americanSurround)(house.second_zero ? PRISON : 0, upright);
  const cells = pocketSpans(house);
  const head = Math.min(...[...cells.values()].map(([u]) => u));
  const [length, breadth] = [FOOT - head, surround.across[1] - surround.across[0]];
  const [long, wide] = (upright ? [height, width] : [width, height]).map((side) => Math.max(side - 2 * MARGIN, 1));
  // Cells stretch with the box, but only so far.
  const along = Math.min(long / length, (wide / breadth) * surround.longest);
  const across = Math.min(wide / breadth, along * (upright ? 2.4 : 1.42));

  /** @type {Plan["point"]} */
  const point = (u, v) => {
    const [a, b] = [(u - head - length / 2) * along, (v - surround.across[0] - breadth / 2) * across];
    return upright ? { x: centre.x - b, y: centre.y + a } : { x: centre.x + a, y: centre.y + b };
  };
  /** @param {Span} span @returns {Box} */
  const box = ([u0, v0, u1, v1]) => {
    const [a, b] = [(u1 - u0) * along, (v1 - v0) * across];
    return { ...point((u0 + u1) / 2, (v0 + v1) / 2), width: upright ? b : a, height: upright ? a : b };
  };

  /** @type {Spot[]} */
  const targets = house.positions.flatMap((position) => {
    const outside = surround.boxes[position.name];
    const covered = position.pockets.map((pocket) => /** @type {Span} */ (cells.get(pocket)));
    const onLine = !outside && covered.length > 1;
    const spans = outside ?? insideSpans(covered, isFrench ? [3, 0] : [3]);
    return spans.map((span, nth) => ({ ...position, ...box(span), onLine, twin: nth > 0 }));
  });
  const spots = new Map(targets.filter(({ twin }) => !twin).map((spot) => [spot.name, spot]));
  for (const call of house.call_bets.filter(({ family }) => isFrench && family === "pair")) {
    const [one, other] = Object.keys(call.parts).map((name) => /** @type {Spot} */ (spots.get(name)));
    const bet = { name: call.name, kind: one.kind, pockets: [...one.pockets, ...other.pockets], onLine: true, call };
    for (const [nth, span] of surround.boxes[one.name].entries())
      targets.push({ ...bet, ...box(lineBetween(span, surround.boxes[other.name][nth])), twin: nth > 0 });
  }
  const prisons = house.second_zero ? Object.entries(surround.prisons) : [];
  return {
    layout,
    upright,
    targets,
    spots,
    prisons: new Map(prisons.map(([name, span]) => [name, box(span)])),
    cell: box([0, 0, 1, 1]),
    // A chip may be small beside a large cell, but must stay legible in a small one.
    chip: Math.min(0.9 * Math.min(along, across), 0.56 * Math.min(along, across) + 9),
    point,
  };
}

/**
 * The plan of a cloth that is larger than the `frame` through which it is seen, showing a number's row and the row on
 * each side of it. All the zeros count as one row.
 * @param {HouseView} house @param {{ width: number, height: number }} frame @param {Plan["layout"]} layout
 * @param {string} pocket @param {boolean} upright
 */
export function planCloseUp(house, frame, layout, pocket, upright) {
  const [long, broad] = upright ? [frame.height, frame.width] : [frame.width, frame.height];
  const head = Math.min(...[...pocketSpans(house).values()].map(([u]) => u));
  const row = rowOf(pocket);
  const [from, to] = [row > 1 ? row - 1 : head, row + 2];
  const cells = Math.max(to - from, 3) + CLOSE.spare;
  const across = Math.min(broad / CLOSE.across, (1.5 * long) / cells, CLOSE.largest);
  const along = Math.min(long / cells, across);
  // How many cells a cloth measures depends on its layout and its wheel. A plan that fills its room finds that out.
  const trial = upright ? { width: 600, height: 1400 } : { width: 1400, height: 550 };
  const { cell } = planCloth(house, trial, layout);
  const [wide, high] = upright ? [across, along] : [along, across];
  const room = { width: (trial.width * wide) / cell.width, height: (trial.height * high) / cell.height };

  const centred = planCloth(house, room, layout, { x: 0, y: 0 });
  const middle = centred.point((from + to) / 2, 1.5);
  // At either end, the view stops with the cloth.
  const farthest = ((upright ? room.height : room.width) - long) / 2 + CLOSE.margin;
  const shift = Math.min(Math.max(upright ? middle.y : middle.x, -farthest), farthest);
  const seen = upright ? { x: middle.x, y: shift } : { x: shift, y: middle.y };
  const plan = planCloth(house, room, layout, { x: frame.width / 2 - seen.x, y: frame.height / 2 - seen.y });
  return { ...plan, chip: 0.48 * Math.min(plan.cell.width, plan.cell.height) };
}

/** The row of three that a pocket is in, from 1 to 12, or 0 for a zero. @param {string} pocket */
export function rowOf(pocket) {
  return Math.ceil(Number(pocket) / 3);
}

/** @param {HouseView} house */
function pocketSpans({ pockets, head }) {
  /** @type {Map<string, Span>} */
  const spans = new Map();
  for (const { pocket } of pockets) {
    const [u, v] = [rowOf(pocket), (3 - (Number(pocket) % 3)) % 3];
    spans.set(pocket, [u, v, u + 1, v + 1]);
  }
  const depth = head.length > 1 ? 0.9 : 1;
  for (const [nth, row] of head.entries()) {
    const [u, share] = [1 - depth * (head.length - nth), 3 / row.length];
    const end = 1 - depth * (head.length - nth - 1);
    for (const [at, zero] of row.entries()) spans.set(zero, [u, 3 - (at + 1) * share, end, 3 - at * share]);
  }
  return spans;
}

/**
 * A chip lies where all of its numbers meet. Whole rows meet nowhere, and their chip lies on one of the `edges`.
 * @param {Span[]} cells @param {number[]} edges
 * @returns {Span[]}
 */
function insideSpans(cells, edges) {
  if (cells.length === 1) return cells;
  const [u0, v0] = [0, 1].map((side) => Math.max(...cells.map((cell) => cell[side])));
  const [u1, v1] = [2, 3].map((side) => Math.min(...cells.map((cell) => cell[side])));
  /** @param {number} from @param {number} to */
  const reach = (from, to) => {
    const inset = from === to ? -REACH : Math.min(REACH, (to - from) / 4);
    return [from + inset, to - inset];
  };
  const [left, right] = reach(u0, Math.max(u0, u1));
  const sides = v0 > v1 ? edges.map((edge) => reach(edge, edge)) : [reach(v0, v1)];
  return sides.map(([top, bottom]) => [left, top, right, bottom]);
}

/** @param {Span} one @param {Span} other The box beside it. @returns {Span} */
function lineBetween(one, other) {
  const [[u0, u1], [v0, v1]] = [0, 1].map((axis) => {
    const [from, to] = [Math.max(one[axis], other[axis]), Math.min(one[axis + 2], other[axis + 2])];
    const reach = 0.8 * REACH * (one[axis + 2] - one[axis]);
    return to - from < 0.01 ? [from - reach, to + reach] : [from + REACH, to - REACH];
  });
  return [u0, v0, u1, v1];
}

/** @returns {Surround["boxes"]} */
function columnBoxes() {
  return Object.fromEntries([1, 2, 3].map((nth) => [`column ${nth}`, [[FOOT - 1, 3 - nth, FOOT, 4 - nth]]]));
}

/** The dozens, and then the even chances, along one side. @param {number} prison @returns {Surround} */
function americanSurround(prison) {
  const [dozens, chances] = [3.64, 4.28];
  /** @type {Surround} */
  const surround = { across: [0, chances + prison], longest: 1.1, boxes: columnBoxes(), prisons: {} };
  for (const nth of [1, 2, 3]) surround.boxes[`dozen ${nth}`] = [[4 * nth - 3, 3, 4 * nth + 1, dozens]];
  for (const [nth, name] of ["low", "even", "red", "black", "odd", "high"].entries()) {
    surround.boxes[name] = [[1 + 2 * nth, dozens, 3 + 2 * nth, chances]];
    surround.prisons[name] = [1 + 2 * nth, chances, 3 + 2 * nth, chances + prison];
  }
  return surround;
}

/**
 * Three even chances down each side, with the dozens at its foot: abreast on an upright cloth, and in file on one that
 * lies down, where there is no breadth to spare.
 * @param {number} prison @param {boolean} upright
 * @returns {Surround}
 */
function frenchSurround(prison, upright) {
  const side = upright ? 1.56 : 0.78 + prison;
  const end = upright ? FOOT - 1 : FOOT - 3;
  /** @type {Surround} */
  const surround = { across: [-side, 3 + side], longest: 1.3, boxes: columnBoxes(), prisons: {} };
  /** @param {boolean} far @param {Span} span Whose `v` runs outward from the numbers. @returns {Span} */
  const beside = (far, [u0, v0, u1, v1]) => (far ? [u0, -v1, u1, -v0] : [u0, 3 + v0, u1, 3 + v1]);
  for (const [nth, names] of [
    ["high", "low"],
    ["even", "odd"],
    ["black", "red"],
  ].entries()) {
    const [u0, u1] = [nth, nth + 1].map((thirds) => 1 + (thirds * (end - 1)) / 3);
    for (const [far, name] of names.entries()) {
      surround.boxes[name] = [beside(far > 0, [u0, 0, u1, side - prison])];
      surround.prisons[name] = beside(far > 0, [u0, side - prison, u1, side]);
    }
    /** @type {Span} */
    const dozen = upright
      ? [end, ((2 - nth) * side) / 3, FOOT, ((3 - nth) * side) / 3]
      : [end + nth, 0, end + nth + 1, side];
    surround.boxes[`dozen ${nth + 1}`] = [beside(false, dozen), beside(true, dozen)];
  }
  return surround;
}
