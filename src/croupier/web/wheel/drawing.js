/** The bowl, the rotor and the turret. Each is drawn once, and from then on only turned. */

/** @import { PocketView } from "../protocol.js" */

import { h, svg } from "../ui/dom.js";
import { APRON, CONE, chance, DIAMOND_COUNT, DIAMONDS, NUMBERS, RIM, ROTOR } from "./measures.js";

const BRASS = ["#fff3c4", "#d9b45f", "#8a6623", "#e6c877", "#6f4f18"];
const [DARK, PALE] = ["#1d0802", "#f0b070"];
/** Colour, width and opacity. @type {[string, number, number][]} */
const GRAINS = [
  [DARK, 0.16, 0.24],
  [DARK, 0.28, 0.15],
  [DARK, 0.42, 0.1],
  [DARK, 0.6, 0.08],
  [PALE, 0.2, 0.17],
  [PALE, 0.45, 0.08],
];

/** @param {number} radius @param {number} turns */
function point(radius, turns) {
  const angle = 2 * Math.PI * turns;
  return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
}

/** @param {number} inner @param {number} outer @param {number} from @param {number} to */
const sector = (inner, outer, from, to) =>
  `M${point(outer, from)}A${outer} ${outer} 0 0 1 ${point(outer, to)}L${point(inner, to)}` +
  `A${inner} ${inner} 0 0 0 ${point(inner, from)}Z`;

/** @param {number} radius @param {string} stroke @param {number} width */
const ring = (radius, stroke, width, opacity = 1) =>
  svg("circle", { r: radius, fill: "none", stroke, "stroke-width": width, opacity });

/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const turned = (/** @type {number} */ turns) => `rotate(${360 * turns})`;

let gradients = 0;

/** A picture with gradients of its own: one that borrowed them would lose them whenever the lender was hidden. */
class Picture {
  root = svg("svg", { viewBox: "-100 -100 200 200", "aria-hidden": "true" });

  /** @param {SVGElement[]} parts */
  holding(...parts) {
    this.root.append(...parts);
    return this.root;
  }

  /** Shading by distance from the wheel's centre. @param {[number, string][]} stops */
  rings(...stops) {
    const shares = stops.map(([radius, colour]) => /** @type {const} */ ([radius / 100, colour]));
    return this.#gradient("radialGradient", { gradientUnits: "userSpaceOnUse", cx: 0, cy: 0, r: 100 }, shares);
  }

  /** @param {string[]} colours */
  across(colours, x2 = 1, y2 = 1) {
    const shares = colours.map((colour, index) => /** @type {const} */ ([index / (colours.length - 1), colour]));
    return this.#gradient("linearGradient", { x2, y2 }, shares);
  }

  dome() {
    const stops = ["#fffbe6", "#ecd083", "#b98f3c", "#6b4a14"];
    const shares = stops.map((colour, index) => /** @type {const} */ ([index / 3, colour]));
    return this.#gradient("radialGradient", { cx: 0.38, cy: 0.32, r: 0.75 }, shares);
  }

  /** @param {"radialGradient" | "linearGradient"} kind @param {Record<string, string | number>} shape
   * @param {(readonly [number, string])[]} stops */
  #gradient(kind, shape, stops) {
    const id = `wheel-paint-${++gradients}`;
    this.root.append(
      svg(kind, { id, ...shape }, ...stops.map(([offset, c]) => svg("stop", { offset, "stop-color": c }))),
    );
    return `url(#${id})`;
  }
}

/** Grain that runs round a turned ring. @param {number} inner @param {number} outer @param {() => number} random */
function turnedGrain(inner, outer, random) {
  const fibres = times(Math.round((outer - inner) * 16), () => {
    const [radius, from] = [inner + 0.4 + (outer - inner - 0.8) * random(), random()];
    const end = point(radius + 0.8 * (random() - 0.5), from + 0.04 + 0.2 * random());
    return `M${point(radius, from)}A${radius} ${radius} 0 0 1 ${end}`;
  });
  return grain(fibres);
}

/** Leaves of veneer, their grain running outward. @param {number} inner @param {number} outer @param {() => number} random */
function veneer(inner, outer, random, leaves = 8) {
  const fibres = times(Math.round(outer * 6), () => {
    const [angle, near, far] = [random(), random() ** 2 * 0.5, 1 - random() ** 2 * 0.5];
    const along = (/** @type {number} */ u) =>
      point(inner + (outer - inner) * u, angle + 0.00012 * (outer - inner) * (random() - 0.5));
    return `M${along(near)}Q${along((near + far) / 2)} ${along(far)}`;
  });
  const shades = times(leaves / 2, (leaf) =>
    svg("path", {
      d: sector(inner, outer, (2 * leaf) / leaves, (2 * leaf + 1) / leaves),
      fill: "#200800",
      opacity: 0.13,
    }),
  );
  return [...grain(fibres), ...shades];
}

/** Fibres of a few weights, one path for each weight: a path for each fibre would be a thousand elements.
 * @param {string[]} fibres */
function grain(fibres) {
  return GRAINS.map(([stroke, width, opacity], kind) => {
    const d = fibres.filter((_, index) => index % GRAINS.length === kind).join("");
    return svg("path", { d, fill: "none", stroke, "stroke-width": width, opacity });
  });
}

/** A wheel that is only there to be looked at. @param {string} name Its class. @param {PocketView[]} pockets */
export function wheelPicture(name, pockets) {
  const rotor = h("div", { class: "wheel-rotor" }, drawRotor(pockets));
  return h("div", { class: `wheel-picture ${name}`, "aria-hidden": true }, drawWheel(rotor));
}

/**
 * The layers of a wheel, from the bottom up. Whatever lies over the rotor is blended into every frame while it turns,
 * so the varnish there is no larger than the rotor, and the bowl has its own beneath.
 * @param {HTMLElement} rotor
 */
export function drawWheel(rotor) {
  const overRotor = h("div", { class: "wheel-varnish", style: { width: `${ROTOR}%`, height: `${ROTOR}%` } });
  return [drawBowl(), h("div", { class: "wheel-varnish on-bowl" }), rotor, overRotor];
}

function drawBowl() {
  const [picture, random] = [new Picture(), chance(7)];
  const brass = picture.across(BRASS);
  const diamonds = times(DIAMOND_COUNT, (index) => {
    const [wide, long] = index % 2 ? [1.7, 4.3] : [5.2, 1.7];
    const facet = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ fill) =>
      svg("path", { d: `M0 0H${x * wide}L0 ${y * long}Z`, fill });
    return svg(
      "g",
      { transform: `${turned((index + 0.5) / DIAMOND_COUNT)} translate(0 ${-DIAMONDS})` },
      svg("path", {
        d: `M${-wide} 0L0 ${-long}L${wide} 0L0 ${long}Z`,
        stroke: "#1a0a02",
        "stroke-width": 0.9,
        opacity: 0.55,
      }),
      ...[facet(-1, -1, BRASS[0]), facet(1, -1, BRASS[3]), facet(1, 1, BRASS[2]), facet(-1, 1, BRASS[1])],
    );
  });
  return picture.holding(
    svg("circle", {
      r: 100,
      fill: picture.rings([RIM, "#2c0f06"], [95, "#6d2c13"], [97.5, "#57210d"], [100, "#1c0903"]),
    }),
    ...turnedGrain(RIM, 100, random),
    svg("circle", {
      r: RIM,
      fill: picture.rings([APRON, "#8f5426"], [87.5, "#66331a"], [91, "#351608"], [RIM, "#120602"]),
    }),
    ...turnedGrain(APRON, RIM - 1, random),
    svg("circle", { r: APRON, fill: picture.rings([ROTOR, "#4a200c"], [75, "#83451c"], [APRON, "#a8672f"]) }),
    ...veneer(ROTOR, APRON, random),
    ring(APRON, "#2a1005", 0.5, 0.7),
    ring(APRON + 0.45, "#ffd9a0", 0.25, 0.35),
    ring(RIM, brass, 0.9),
    ...diamonds,
    svg("circle", { r: ROTOR + 0.9, fill: "#0d0502" }),
  );
}

/** @param {PocketView[]} pockets clockwise, the first at the top */
export function drawRotor(pockets) {
  const [picture, random] = [new Picture(), chance(11)];
  const half = 0.5 / pockets.length;
  const [edge, baseline] = [ROTOR - 1.2, NUMBERS + 3.7];
  const cells = pockets.map(({ pocket, colour }, index) =>
    svg(
      "g",
      { class: `wheel-${colour}`, transform: turned(2 * half * index), "data-pocket": pocket },
      svg("path", { d: sector(NUMBERS, edge, -half, half) }),
      svg("path", { class: "wheel-pocket", d: sector(CONE, NUMBERS, -half, half) }),
      svg("text", { y: -baseline, transform: pocket.length > 2 ? "scale(0.7 1)" : null }, pocket),
    ),
  );
  /** @param {number} inner @param {number} outer @param {string} stroke @param {number} width */
  const frets = (inner, outer, stroke, width, opacity = 1) => {
    const d = pockets.map(
      (_, index) => `M${point(inner, (2 * index + 1) * half)}L${point(outer, (2 * index + 1) * half)}`,
    );
    return svg("path", { d: d.join(""), stroke, "stroke-width": width, opacity });
  };
  const depth = picture.rings([CONE, "#000000b0"], [49.5, "#00000038"], [54, "#00000030"], [NUMBERS, "#000000a8"]);
  const inlay = times(8, (index) => `M${point(14, index / 8)}L${point(CONE, index / 8)}`).join("");
  return picture.holding(
    svg("circle", { r: ROTOR, fill: BRASS[1] }),
    ring(ROTOR - 0.2, BRASS[4], 0.4),
    ...cells,
    svg("circle", { r: NUMBERS, fill: depth }),
    frets(NUMBERS, edge, BRASS[1], 0.35),
    frets(CONE, NUMBERS, "#000", 2, 0.35),
    frets(CONE, NUMBERS, "#b48d3e", 0.95),
    frets(CONE, NUMBERS, BRASS[0], 0.3),
    ring(NUMBERS, "#b48d3e", 1),
    ring(NUMBERS, BRASS[0], 0.3),
    svg("circle", {
      r: CONE,
      fill: picture.rings([12, "#c2823f"], [30, "#9c5925"], [43, "#6d3313"], [CONE, "#46200b"]),
    }),
    ...veneer(10, CONE, random),
    svg("path", { d: inlay, stroke: BRASS[3], "stroke-width": 0.28, opacity: 0.75 }),
    ring(CONE - 4, BRASS[3], 0.22, 0.6),
    ring(CONE, "#b48d3e", 1.3),
    ring(CONE, BRASS[0], 0.4),
    ...turret(picture),
  );
}

/** The frame that lights the winning number and its pocket, drawn at the top. @param {number} pockets */
export function drawLight(pockets) {
  const d = sector(CONE, ROTOR - 0.8, -0.5 / pockets, 0.5 / pockets);
  return new Picture().holding(
    svg("path", { d, "stroke-width": 2.6, opacity: 0.3, fill: "none" }),
    svg("path", { d, "stroke-width": 0.9 }),
  );
}

/** @param {Picture} picture */
function turret(picture) {
  const [dome, rod] = [picture.dome(), picture.across([BRASS[4], BRASS[3], BRASS[0], BRASS[1], BRASS[4]], 1, 0)];
  const arm = "M-2.3-5C-2.3-11-.9-13-.9-22L-1.9-23.4-.9-24.8H.9L1.9-23.4.9-22C.9-13 2.3-11 2.3-5Z";
  const arms = times(4, (index) =>
    svg(
      "g",
      { transform: turned((index + 0.5) / 4) },
      svg("path", { d: "M0-8V-27", stroke: "#1a0a02", "stroke-width": 4.6, "stroke-linecap": "round", opacity: 0.18 }),
      svg("circle", { cy: -27, r: 4, fill: "#1a0a02", opacity: 0.25 }),
      svg("path", { d: arm, fill: rod }),
      svg("circle", { cy: -27, r: 2.9, fill: dome }),
    ),
  );
  const foot = picture.rings(
    [7, BRASS[4]],
    [9.5, BRASS[1]],
    [11.3, BRASS[0]],
    [12.2, BRASS[2]],
    [13.4, BRASS[3]],
    [14.5, BRASS[4]],
  );
  return [
    svg("circle", { r: 19, fill: picture.rings([14, "#1a0a0299"], [19, "#1a0a0200"]) }),
    svg("circle", { r: 14.5, fill: foot }),
    ...arms,
    svg("circle", { r: 7.4, fill: "#1a0a02", opacity: 0.35 }),
    svg("circle", { r: 6.5, fill: picture.rings([3.5, BRASS[4]], [5.2, BRASS[0]], [6.5, BRASS[2]]) }),
    svg("circle", { r: 3.8, fill: dome }),
  ];
}
