/** Chips, alone and in stacks. A chip's look is a class of chip.css. */

/** @import { GuestView, HouseView } from "../protocol.js" */

import { cents, money } from "../core/money.js";
import { locale } from "../core/text.js";
import { svg } from "../ui/dom.js";

const TALLEST = 7;
const THICKNESS = 2.3;
const VALUE_LOOKS = 7;

/** @param {HouseView} house @param {number} value In cents. */
export function valueLook(house, value) {
  const nth = house.denominations.map(cents).findLastIndex((each) => each <= value);
  return `value-${Math.max(nth, 0) % VALUE_LOOKS}`;
}

/** @param {string} colour */
export function colourLook(colour) {
  return `colour ${colour}`;
}

/** How a guest's chips look to the others. @param {GuestView} guest @param {string} [table] Where their colour counts. */
export function guestLook({ rack, number }, table) {
  return rack && rack.table === table ? colourLook(rack.colour) : `value-${number % VALUE_LOOKS}`;
}

/** The mark on a guest's stacks: an initial to know it by, and a number that nobody else has. @param {GuestView} guest */
export function badge({ name, number }) {
  return `${/\p{L}/u.exec(name)?.[0].toLocaleUpperCase(locale) ?? "#"}${number}`;
}

/** An amount short enough for a chip's face. @param {number} amount In cents. */
export function faceValue(amount) {
  if (amount < 1_000_000) return money(amount).replace(/[\s,.](?=\d{3})/, "");
  return (amount / 100).toLocaleString(locale, { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * The chips that make an amount, largest at the bottom.
 * @param {HouseView} house @param {number} amount
 */
export function valueLooks(house, amount) {
  const looks = [];
  let left = amount;
  for (const [nth, value] of [...house.denominations.map(cents).entries()].reverse()) {
    looks.push(...repeated(`value-${nth % VALUE_LOOKS}`, Math.floor(left / value)));
    left %= value;
  }
  return looks.length ? looks : ["value-0"];
}

/** @param {string} look @param {number} count */
export function repeated(look, count) {
  return Array.from({ length: Math.min(count, TALLEST) }, () => look);
}

/** One chip, as large as the text around it. @param {string} look @param {string} [text] */
export function chipIcon(look, text = "") {
  return stackIcon([look], text);
}

/**
 * A stack seen from above and a little in front. It rises out of its box.
 * @param {string[]} looks From the bottom up.
 * @param {string} text
 */
export function stackIcon(looks, text) {
  /** @param {number} nth */
  const level = (nth) => Number((-nth * THICKNESS).toFixed(1));
  const chips = looks
    .slice(0, TALLEST)
    .map((look, nth) =>
      svg(
        "g",
        { class: `chip ${look}` },
        disc(level(nth - 1), nth),
        svg("circle", { class: "chip-side", cy: level(nth - 1), r: 19 }),
        disc(level(nth), nth),
      ),
    );
  const cy = level(chips.length - 1);
  const size = [17, 17, 15.5, 12.2, 9.8][text.length] ?? 8;
  chips
    .at(-1)
    ?.append(
      svg("circle", { class: "chip-ring", cy, r: 13.7, pathLength: 48 }),
      svg("circle", { class: "chip-inlay", cy, r: 12.2 }),
      svg("path", { class: "chip-gleam", d: `M-17.3 ${cy - 6}a18.3 18.3 0 0 1 28.3 -8.6` }),
      svg("text", { y: cy, dy: "0.35em", "font-size": size }, text),
    );
  const shadow = svg("circle", { class: "chip-shadow", cx: 0.8, cy: 4, r: 19.6 });
  return svg("svg", { class: "chip-icon", viewBox: "-20 -20 40 40", "aria-hidden": true }, shadow, chips);
}

/** No two chips of a stack have their edge spots in line. @param {number} cy @param {number} nth */
function disc(cy, nth) {
  return [
    svg("circle", { class: "chip-clay", cy, r: 19 }),
    svg("circle", { class: "chip-spots", cy, r: 16.9, pathLength: 48, "stroke-dashoffset": 5.5 + 3 * nth }),
  ];
}
