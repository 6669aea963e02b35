/** One picture of the cloth, with a labelled chip on each kind of bet. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Plan, Spot } from "./plan.js" */

import { cents } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { winsText } from "../core/wording.js";
import { h, set, svg } from "../ui/dom.js";
import { chipIcon, faceValue, valueLook } from "./chip.js";
import { clothWords } from "./cloth.js";
import { limitOf } from "./hand.js";
import { planCloth } from "./plan.js";
import { renderLayout } from "./print.js";

/** Each example, and where its label goes: in the margin before or after the layout, so far along it. */
const EXAMPLES = /** @type {const} */ ([
  ["3", "before", 1.2],
  ["8/9", "before", 4.5],
  ["20/21/23/24", "before", 8.4],
  ["column 3", "before", 12.4],
  ["dozen 1", "after", 1.2],
  ["13/14/15", "after", 4.9],
  ["black", "after", 8.6],
  ["31/32/33/34/35/36", "after", 12.4],
]);
const SHAPES = {
  upright: { width: 400, height: 500, margin: 104, label: 100, type: 14 },
  wide: { width: 900, height: 480, margin: 72, label: 190, type: 20 },
};

/** @param {Seat} seat @param {keyof typeof SHAPES} shape */
export function betGuide(seat, shape) {
  // Prison would only crowd the picture.
  const house = { ...seat.house, second_zero: null };
  const { width, height, margin, label, type } = SHAPES[shape];
  const upright = shape === "upright";
  const [left, top] = upright ? [margin, 0] : [0, margin];
  const plan = planCloth(house, { width: width - 2 * left, height: height - 2 * top }, "american");
  const stake = Math.max(1000, ...house.limits.map(({ minimum }) => cents(minimum)));
  /** @param {number} x @param {number} y */
  const at = (x, y) => ({ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
  /** @param {number} pixels */
  const share = (pixels) => `${(100 * pixels) / width}%`;

  const examples = EXAMPLES.map(([name, side, along]) => {
    const spot = /** @type {Spot} */ (plan.spots.get(name));
    const chip = chipPoint(spot, plan);
    const [x, y] = [chip.x + left, chip.y + top];
    const level = plan.point(along, 0);
    const far = upright ? side === "before" : side === "after";
    const edge = far ? (upright ? width : height) - margin + 2 : margin - 2;
    const [x2, y2] = upright ? [edge, level.y] : [level.x, edge];
    const off = (far ? 0.5 : -0.5) * (margin - 4);
    const words = [
      h("b", {}, t(`kind.${spot.kind}`)),
      h("span", {}, plural("guide.numbers", spot.pockets.length)),
      h("i", {}, winsText(stake, limitOf(house, spot.kind).pays)),
    ];
    const place = { ...(upright ? at(x2 + off, y2) : at(x2, y2 + off)), width: share(label) };
    return {
      line: svg("line", { x1: x, y1: y, x2, y2 }),
      chip: h(
        "div",
        { class: "guide-chip", style: { ...at(x, y), width: share(0.95 * plan.chip) } },
        chipIcon(valueLook(house, stake), faceValue(stake)),
      ),
      label: h("li", { "data-kind": spot.kind, style: place }, words),
    };
  });

  const print = set(renderLayout(house, plan, clothWords(seat)), { viewBox: `${-left} ${-top} ${width} ${height}` });
  const lines = examples.map(({ line }) => line);
  const picture = h(
    "div",
    { class: "guide-picture", style: { "aspect-ratio": `${width} / ${height}` } },
    print,
    svg("svg", { class: "guide-lines", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, lines),
    examples.map(({ chip }) => chip),
    h(
      "ul",
      {},
      examples.map((each) => each.label),
    ),
  );
  const watcher = new ResizeObserver(([{ contentRect }]) =>
    set(picture, { style: { "font-size": `${(type * contentRect.width) / width}px` } }),
  );
  watcher.observe(picture);
  seat.signal.addEventListener("abort", () => watcher.disconnect());
  return picture;
}

/** Beside the word of a dozen, so that it can be read. @param {Spot} spot @param {Plan} plan */
function chipPoint({ x, y, width, height, kind }, { upright }) {
  const shift = kind === "dozen" ? -0.26 : 0;
  return upright ? { x, y: y + shift * height } : { x: x + shift * width, y };
}
