/**
 * Where everything lies on the cloth.
 *
 * It is worked out in cells, with `u` along the layout from the zero and `v` across it from the third column,
 * and then turned into pixels for the box that the cloth was given.
 */

/** @import { HouseView, PositionView } from "../protocol.js" */

/** @typedef {[u0: number, v0: number, u1: number, v1: number]} Span */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box Its point is its centre. */
/**
 * A position, with the box in which it is pointed at. Chips go to the centre.
 * @typedef {PositionView & Box & { onLine: boolean }} Spot
 */
/**
 * @typedef {object} Plan
 * @property {boolean} upright
 * @property {Map<string, Spot>} spots
 * @property {Map<string, Box>} prisons By even chance.
 * @property {Box} cell The box of one number.
 * @property {number} chip A chip's width.
 * @property {(u: number, v: number) => Point} point
 */

const LENGTH = 14;
const BAND = 0.64;
const PRISON = 0.36;
const CHANCES = ["low", "even", "red", "black", "odd", "high"];
/** How far into a cell the line beside it can be pointed at. */
const REACH = 0.21;
const MARGIN = 3;
/** The layout stands upright in a box that is narrower than this for its height, since its cells are then larger. */
const UPRIGHT_BELOW = 1.3;

/**
 * @param {HouseView} house
 * @param {{ width: number, height: number }} room
 * @returns {Plan}
 */
export function planCloth(house, { width, height }) {
  const upright = width < UPRIGHT_BELOW * height;
  const breadth = 3 + 2 * BAND + (house.second_zero ? PRISON : 0);
  const [long, wide] = (upright ? [height, width] : [width, height]).map((side) => Math.max(side - 2 * MARGIN, 1));
  // Cells stretch with the box, but only so far.
  const along = Math.min(long / LENGTH, (wide / breadth) * 1.1);
  const across = Math.min(wide / breadth, along * (upright ? 2.4 : 1.42));

  /** @type {Plan["point"]} */
  const point = (u, v) => {
    const [a, b] = [(u - LENGTH / 2) * along, (v - breadth / 2) * across];
    return upright ? { x: width / 2 - b, y: height / 2 + a } : { x: width / 2 + a, y: height / 2 + b };
  };
  /** @param {Span} span @returns {Box} */
  const box = ([u0, v0, u1, v1]) => {
    const [a, b] = [(u1 - u0) * along, (v1 - v0) * across];
    return { ...point((u0 + u1) / 2, (v0 + v1) / 2), width: upright ? b : a, height: upright ? a : b };
  };

  const doubled = house.pockets.some(({ pocket }) => pocket === "00");
  const spots = house.positions.map((position) => {
    const outside = outsideSpan(position);
    const span = outside ?? insideSpan(position.pockets.map((pocket) => pocketSpan(pocket, doubled)));
    return { ...position, ...box(span), onLine: !outside && position.pockets.length > 1 };
  });
  const prisons = (house.second_zero ? CHANCES : []).map(
    (name, nth) => /** @type {const} */ ([name, box([1 + 2 * nth, breadth - PRISON, 3 + 2 * nth, breadth])]),
  );
  return {
    upright,
    spots: new Map(spots.map((spot) => [spot.name, spot])),
    prisons: new Map(prisons),
    cell: box([0, 0, 1, 1]),
    // A chip may be small beside a large cell, but must stay legible in a small one.
    chip: Math.min(0.9 * Math.min(along, across), 0.56 * Math.min(along, across) + 9),
    point,
  };
}

/** @param {string} pocket @param {boolean} doubled @returns {Span} */
function pocketSpan(pocket, doubled) {
  if (pocket === "00") return [0, 0, 1, 1.5];
  if (pocket === "0") return [0, doubled ? 1.5 : 0, 1, 3];
  const [u, v] = [Math.ceil(Number(pocket) / 3), (3 - (Number(pocket) % 3)) % 3];
  return [u, v, u + 1, v + 1];
}

/**
 * A chip lies where all of its numbers meet. Whole rows meet nowhere, and their chip lies on the outer line.
 * @param {Span[]} cells
 * @returns {Span}
 */
function insideSpan(cells) {
  if (cells.length === 1) return cells[0];
  const [u0, v0] = [0, 1].map((side) => Math.max(...cells.map((cell) => cell[side])));
  const [u1, v1] = [2, 3].map((side) => Math.min(...cells.map((cell) => cell[side])));
  /** @param {number} from @param {number} to */
  const reach = (from, to) => {
    const inset = from === to ? -REACH : Math.min(REACH, (to - from) / 4);
    return [from + inset, to - inset];
  };
  const [[left, right], [top, bottom]] = [reach(u0, u1), v0 > v1 ? reach(3, 3) : reach(v0, v1)];
  return [left, top, right, bottom];
}

/** @param {PositionView} position @returns {Span | undefined} */
function outsideSpan({ name, kind }) {
  const [nth, chance] = [Number(name.at(-1)), CHANCES.indexOf(name)];
  if (kind === "column") return [13, 3 - nth, 14, 4 - nth];
  if (kind === "dozen") return [4 * nth - 3, 3, 4 * nth + 1, 3 + BAND];
  if (kind === "even-chance") return [1 + 2 * chance, 3 + BAND, 3 + 2 * chance, 3 + 2 * BAND];
}
