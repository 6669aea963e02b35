/** The printed layout. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Box, Plan, Point, Spot } from "./plan.js" */

import { t } from "../core/text.js";
import { svg } from "../ui/dom.js";

/**
 * @param {HouseView} house
 * @param {Plan} plan
 * @param {string} words The language of the cloth.
 */
export function renderLayout(house, plan, words) {
  const colours = new Map(house.pockets.map(({ pocket, colour }) => [pocket, colour]));
  const size = Math.min(plan.cell.width, plan.cell.height);
  const boxes = plan.targets
    .filter((spot) => !spot.onLine)
    .map((spot) => {
      const colour = colours.get(spot.name);
      const outline = house.head[0]?.includes(spot.name) ? zeroOutline(spot, plan.upright) : corners(spot);
      return svg(
        "g",
        { class: `box ${colour ?? "outside"}`, "data-box": spot.name },
        svg("polygon", { class: "ground", points: points(outline) }),
        colour ? number(spot, colour, plan) : outside(spot, words, plan, house),
      );
    });
  const prison = t(`cloth.${words}.prison`);
  /** The word shrinks with its box, so that it never runs into the next one. @param {Box} box */
  const prisonSize = ({ width, height }) =>
    Math.min(Math.max(0.17 * size, 9), Math.max(width, height) / (1.15 * prison.length));
  const prisons = [...plan.prisons.values()].map((box) =>
    svg(
      "g",
      { class: "prison" },
      svg("polygon", { points: points(corners(box)) }),
      label(box, prison, prisonSize(box), plan.upright),
    ),
  );
  return svg("svg", { class: "layout", "aria-hidden": true, lang: words }, prisons, boxes);
}

/** Give a class to the printed boxes that are named, and to no others. @param {Element} print @param {string} flag @param {string[]} names */
export function flagBoxes(print, flag, names) {
  for (const box of print.querySelectorAll("[data-box]"))
    box.classList.toggle(flag, names.includes(box.getAttribute("data-box") ?? ""));
}

/** Red numbers stand on ovals and black ones on plaques, so that hue is never the only sign.
 * @param {Spot} spot @param {string} colour @param {Plan} plan */
function number(spot, colour, { cell, upright }) {
  const size = Math.min(cell.width, cell.height);
  const [width, height] = upright
    ? [Math.min(0.72 * cell.width, 1.4 * size), 0.8 * cell.height]
    : [0.78 * cell.width, Math.min(0.76 * cell.height, size)];
  const shrink = colour === "red" ? 1 : 0.92;
  const plate = { x: spot.x - (shrink * width) / 2, y: spot.y - (shrink * height) / 2 };
  return [
    colour === "red" && svg("ellipse", { class: "plate", cx: spot.x, cy: spot.y, rx: width / 2, ry: height / 2 }),
    colour === "black" &&
      svg("rect", { class: "plate", ...plate, width: shrink * width, height: shrink * height, rx: 0.14 * size }),
    label(
      spot,
      spot.name,
      Math.min(size * (upright ? 0.56 : 0.46) * (colour === "green" ? 1.25 : 1), (1.6 * spot.width) / spot.name.length),
    ),
  ].filter((part) => part !== false);
}

/** @param {Spot} spot @param {string} words @param {Plan} plan @param {HouseView} house */
function outside(spot, words, { cell, upright, layout }, { limits }) {
  const size = Math.min(cell.width, cell.height) * (upright ? 0.42 : 0.33);
  if (spot.kind === "column") {
    const text = t(`cloth.${words}.column`, { pays: limits.find(({ kind }) => kind === "column")?.pays ?? "" });
    return [label(spot, text, Math.min((upright ? 1 : 0.84) * size, (2.1 * spot.width) / text.length))];
  }
  if (spot.kind === "dozen" && layout === "french")
    return [label(spot, t(`cloth.fr.${spot.name.replace(" ", "-")}`), Math.min(size, 0.42 * spot.width))];
  const text = t(`cloth.${words}.${spot.name.replace(" ", "-")}`);
  if (spot.name !== "red" && spot.name !== "black") return [label(spot, text, (upright ? 0.98 : 1.08) * size, upright)];
  const [dx, dy] = upright ? [0.42 * spot.width, 0.47 * spot.height] : [0.45 * spot.width, 0.41 * spot.height];
  const { x, y } = spot;
  const diamond = [
    { x: x - dx, y },
    { x, y: y - dy },
    { x: x + dx, y },
    { x, y: y + dy },
  ];
  return [
    svg("polygon", { class: `diamond ${spot.name}`, points: points(diamond) }),
    label(spot, text, 0.76 * size, upright),
  ];
}

/** @param {Point} at @param {string} text @param {number} size @param {boolean} [turned] */
function label({ x, y }, text, size, turned = false) {
  // A transform is worked out again in every frame of a spin, so only text that is turned has one.
  const transform = turned ? `rotate(90 ${x.toFixed(1)} ${y.toFixed(1)})` : null;
  return svg("text", { x: x.toFixed(1), y: y.toFixed(1), transform, dy: "0.35em", "font-size": size.toFixed(1) }, text);
}

/** Clockwise from the top left, on whole pixels so that the lines stay fine. @param {Box} box */
function corners({ x, y, width, height }) {
  const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2].map(
    (edge) => Math.round(edge + 0.001) + 0.5,
  );
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** A zero's box comes to a point. @param {Box} box @param {boolean} upright */
function zeroOutline(box, upright) {
  const [a, b, c, d] = corners(box);
  const cut = 0.36 * Math.min(box.width, box.height);
  return upright
    ? [{ x: a.x, y: a.y + cut }, { x: box.x, y: a.y }, { x: b.x, y: b.y + cut }, c, d]
    : [{ x: a.x + cut, y: a.y }, b, c, { x: d.x + cut, y: d.y }, { x: a.x, y: box.y }];
}

/** @param {Point[]} outline */
export function points(outline) {
  return outline.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}
