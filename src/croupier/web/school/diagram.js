/**
 * A cloth with given stacks on it, and no table behind it: whole, or close up around the dolly. It fires `plan` when it
 * is laid out.
 */

/** @import { Plan, Spot } from "../cloth/plan.js" */
/** @import { Course, Stack } from "./course.js" */

import { colourLook, faceValue, repeated, stackIcon, valueLook } from "../cloth/chip.js";
import { clothWords } from "../cloth/cloth.js";
import { drawLayout, flagBoxes } from "../cloth/drawing.js";
import { planCloth } from "../cloth/plan.js";
import { arrange, byBox } from "../cloth/sharing.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { fill, h, set } from "../ui/dom.js";
import { placeName } from "./wording.js";

/** Stacks of another `colour` than this have a dark face. @typedef {{ stacks: Stack[], chip: number, pocket: string | null, close: boolean, colour: string | null }} View */

/** A close-up has room for so many cells, across the layout and along it. */
const CLOSE = { across: 3.75, along: 3.15, largest: 150 };
const MARGIN = 12;
/** A stack's figure must be read, so on a small cloth it is `wanted` this wide where there is room, and never less than `least`. */
const CHIP = { wanted: 30, least: 21 };

export class Diagram {
  /** The cloth itself, which may be larger than the diagram that it is seen through. */
  cloth = h("div", { class: "diagram-cloth" });
  element = h("div", { class: "diagram" }, this.cloth);
  #print = h("div", { class: "print" });
  #stacks = h("div", { class: "stacks", "aria-hidden": true });
  #dolly = h("div", { class: "dolly" });
  #spoken = h("p", { class: "unseen" });
  /** @type {View} */
  #view = { stacks: [], chip: 1, pocket: null, close: false, colour: null };
  /** @type {string[]} */
  #lit = [];
  #laidFor = "";
  #course;

  /** @param {Pick<Course, "house" | "layout">} course @param {AbortSignal} signal */
  constructor(course, signal) {
    this.#course = course;
    this.plan = planCloth(course.house, { width: 0, height: 0 }, course.layout);
    this.cloth.append(this.#print, this.#dolly, this.#stacks);
    this.element.append(this.#spoken);
    const watcher = new ResizeObserver(() => this.#draw());
    watcher.observe(this.element);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  get view() {
    return this.#view;
  }

  /** @param {Partial<View>} change */
  show(change) {
    this.#view = { ...this.#view, ...change };
    this.#draw();
  }

  /** A close-up shows the rows on either side of the dolly. @param {Spot} spot */
  shows({ x, y }) {
    const { upright, cell, spots } = this.plan;
    const centre = this.#view.close && spots.get(this.#view.pocket ?? "");
    return !centre || Math.abs(upright ? (y - centre.y) / cell.height : (x - centre.x) / cell.width) < 1.2;
  }

  /** Light some positions: their stacks, and the numbers that they cover. @param {string[]} names */
  light(names) {
    this.#lit = names;
    const covered = names.flatMap((name) => (/^\d/.test(name) ? name.split("/") : name));
    flagBoxes(this.#print, "lit", covered);
    for (const stack of this.#stacks.children)
      stack.classList.toggle("lit", names.includes(stack.getAttribute("data-on") ?? ""));
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    const { close, pocket } = this.#view;
    const wanted = [width, height, close].join();
    if (wanted !== this.#laidFor) this.#layOut(width, height);
    this.#laidFor = wanted;

    const spot = this.plan.spots.get(pocket ?? "");
    const { x, y } = this.#centre(close ? spot : undefined, width, height);
    set(this.cloth, { style: { left: `${Math.round(width / 2 - x)}px`, top: `${Math.round(height / 2 - y)}px` } });
    this.element.classList.toggle("close", close);
    this.#drawStacks();
    this.#drawDolly(spot);
    this.light(this.#lit);
  }

  /** The point of the cloth that is in the middle of the diagram. @param {Spot | undefined} spot @param {number} width @param {number} height */
  #centre(spot, width, height) {
    const { offsetWidth, offsetHeight } = this.cloth;
    if (!spot) return { x: offsetWidth / 2, y: offsetHeight / 2 };
    /** At either end, the view stops with the cloth. @param {number} at @param {number} seen @param {number} all */
    const along = (at, seen, all) => Math.min(Math.max(at, seen / 2 - MARGIN), all - seen / 2 + MARGIN);
    const middle = this.plan.point(0, 1.5);
    return this.plan.upright
      ? { x: middle.x, y: along(spot.y, height, offsetHeight) }
      : { x: along(spot.x, width, offsetWidth), y: middle.y };
  }

  /** @param {number} width @param {number} height */
  #layOut(width, height) {
    const { house, layout } = this.#course;
    /** @param {{ width: number, height: number }} room */
    const planned = (room) => ({ room, plan: planCloth(house, room, layout) });
    const { room, plan } = this.#view.close ? closeUp(width, height, planned) : planned({ width, height });
    this.plan = plan;
    set(this.cloth, { style: { width: `${room.width}px`, height: `${room.height}px`, "--chip": `${plan.chip}px` } });
    fill(this.#print, drawLayout(house, plan, clothWords({ house }, layout)));
    this.element.dispatchEvent(new Event("plan"));
  }

  #drawStacks() {
    const { stacks, chip, colour } = this.#view;
    const plan = { ...this.plan, chip: Math.max(this.plan.chip, CHIP.wanted) };
    const groups = [...byBox(plan, stacks)].map(([box, piles]) => ({ box, piles, count: piles.length, own: false }));
    const drawn = groups.map((group) =>
      arrange(group, groups, plan).map(({ x, y, size }, nth) => {
        const stack = group.piles[nth];
        const look = stack.colour ? colourLook(stack.colour) : valueLook(this.#course.house, chip);
        const looks = repeated(look, Math.min(Math.ceil(stack.stake / chip), 3));
        const attributes = {
          class: `stack ${colour && stack.colour !== colour ? "other" : ""}`,
          "data-on": stack.position,
          "data-colour": stack.colour,
          "data-prison": stack.imprisoned,
          style: {
            left: `${x}px`,
            top: `${y}px`,
            "font-size": `${Math.max(size, CHIP.least)}px`,
            "z-index": Math.round(y),
          },
        };
        return h("div", attributes, stackIcon(looks, faceValue(Math.round((100 * stack.stake) / chip))));
      }),
    );
    fill(this.#stacks, drawn);
    const spoken = stacks.map(({ position, stake, colour, imprisoned }) =>
      t(imprisoned ? "school.stack-in-prison" : "school.stack", {
        colour: t(colour ? `colour.${colour}` : "rack.label"),
        chips: money(Math.round((100 * stake) / chip)),
        position: placeName(this.#course.house, position),
      }),
    );
    fill(this.#spoken, spoken.sort().join(" "));
  }

  /** It stands between the number and a corner, behind any stack that reaches there. @param {Spot | undefined} spot */
  #drawDolly(spot) {
    flagBoxes(this.#print, "winning", spot ? [spot.name] : []);
    set(this.#dolly, { hidden: !spot, "data-pocket": spot?.name });
    if (!spot) return;
    const { width, height } = this.plan.cell;
    set(this.#dolly, { style: { left: `${spot.x + 0.26 * width}px`, top: `${spot.y - 0.23 * height}px` } });
  }
}

/** @typedef {(room: { width: number, height: number }) => { room: { width: number, height: number }, plan: Plan }} Planner */

/** It lies as the whole cloth does on this screen. @param {number} width @param {number} height @param {Planner} planned */
function closeUp(width, height, planned) {
  const upright = innerWidth < innerHeight;
  const [long, broad] = upright ? [height, width] : [width, height];
  const across = Math.min(broad / CLOSE.across, (1.5 * long) / CLOSE.along, CLOSE.largest);
  const along = Math.min(long / CLOSE.along, across);
  // How many cells a cloth measures depends on its layout and its wheel. A plan that fills its room finds that out.
  const trial = planned(upright ? { width: 600, height: 1400 } : { width: 1400, height: 550 });
  const [wide, high] = upright ? [across, along] : [along, across];
  const { cell } = trial.plan;
  const found = planned({
    width: (trial.room.width * wide) / cell.width,
    height: (trial.room.height * high) / cell.height,
  });
  found.plan.chip = 0.48 * Math.min(found.plan.cell.width, found.plan.cell.height);
  return found;
}

/** Stacks of one colour. @param {Record<string, number>} stakes By position. @returns {Stack[]} */
export function stacksOf(stakes, colour = "blue") {
  return Object.entries(stakes).map(([position, stake]) => ({ position, stake, colour, imprisoned: false }));
}
