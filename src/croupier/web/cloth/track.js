/** The racetrack's shape: the wheel's order laid around an oval, with the series inside it. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Point } from "./plan.js" */

/** @typedef {{ name: string, outline: Point[], centre: Point }} Patch */

const STEPS = 4;

/**
 * @param {HouseView} house
 * @param {Map<string, string[]>} series The pockets of each.
 * @param {{ width: number, height: number }} room It stands upright in a box that is taller than wide.
 */
export function planTrack({ pockets }, series, { width, height }) {
  const upright = height > width;
  const length = Math.max(width, height) - 4;
  const radius = Math.min(Math.min(width, height) / 2 - 2, length * (upright ? 0.2 : 0.14));
  const band = Math.min(radius * 0.54, 46);
  const [count, straight] = [pockets.length, length / 2 - radius];
  // Along the middle of the band, all pockets are equally long.
  const arc = Math.PI * (radius - band / 2);
  const pitch = (2 * (arc + 2 * straight)) / count;
  const atAnEnd = arc / pitch;
  const side = count / 2 - atAnEnd;

  /**
   * @param {number} place Pockets clockwise from the tip of the zero's end.
   * @param {number} reach From the oval's spine.
   */
  function point(place, reach) {
    const round = (place + atAnEnd / 2 + count) % count;
    const [sense, along] = round < count / 2 ? [1, round] : [-1, round - count / 2];
    const angle = Math.PI * (Math.min(along / atAnEnd, 1) - 0.5);
    const back = (2 * straight * Math.max(along - atAnEnd, 0)) / side;
    const [a, b] = [sense * (straight - back + reach * Math.cos(angle)), sense * reach * Math.sin(angle)];
    return upright ? { x: width / 2 + b, y: height / 2 - a } : { x: width / 2 + a, y: height / 2 + b };
  }

  // The smallest series is centred on the tip. Without series, the zero is.
  const smallest = [...series.values()].sort((a, b) => a.length - b.length)[0] ?? [pockets[0].pocket];
  const offsets = smallest.map((pocket) => (pockets.findIndex((each) => each.pocket === pocket) + count / 2) % count);
  const tip = offsets.reduce((total, each) => total + each) / offsets.length - count / 2;
  /** @param {number} nth @param {number} reach */
  const edge = (nth, reach) =>
    Array.from({ length: STEPS + 1 }, (_, step) => point(nth - tip - 0.5 + step / STEPS, reach));

  /** @type {(Patch & { inner: Point })[]} */
  const numbers = pockets.map(({ pocket }, nth) => ({
    name: pocket,
    outline: [...edge(nth, radius), ...edge(nth, radius - band).reverse()],
    centre: point(nth - tip, radius - band / 2),
    inner: point(nth - tip, radius - 1.12 * band),
  }));
  /** @type {Patch[]} */
  const sectors = [...series].map(([name, covered]) => {
    const own = covered === smallest ? covered : covered.filter((pocket) => !smallest.includes(pocket));
    const outline = pockets.flatMap(({ pocket }, nth) => (own.includes(pocket) ? edge(nth, radius - band) : []));
    const { x, y } = centroid(outline);
    return { name, outline, centre: upright ? { x: width / 2, y } : { x, y: height / 2 } };
  });
  return { numbers, sectors, pocket: Math.min(pitch, band) };
}

/** @param {Point[]} outline */
function centroid(outline) {
  let [area, x, y] = [0, 0, 0];
  for (const [nth, a] of outline.entries()) {
    const b = outline[(nth + 1) % outline.length];
    const cross = a.x * b.y - b.x * a.y;
    [area, x, y] = [area + cross, x + (a.x + b.x) * cross, y + (a.y + b.y) * cross];
  }
  return { x: x / (3 * area), y: y / (3 * area) };
}
