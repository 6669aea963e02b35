/** `<roulette-cloth>`: the layout with everyone's chips and the dolly. It fires `plan` when it has been laid out anew. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Box, Point, Spot } from "./plan.js" */

import { recall } from "../core/storage.js";
import { language } from "../core/text.js";
import { fill, h, set } from "../ui/dom.js";
import { eachFrame } from "../ui/render.js";
import { drawLayout, flagBoxes } from "./drawing.js";
import { planCloth } from "./plan.js";
import { Stacks } from "./stacks.js";

/** @typedef {Map<string, { text?: string, tone?: number }>} Marks */

/** The language of the cloth: the player's preference, or else French if the page, the layout or the house is. @param {Pick<Seat, "house">} seat */
export function clothWords(seat, layout = clothLayout(seat)) {
  return recall("cloth", language === "fr" || layout === "french" ? "fr" : seat.house.cloth);
}

/** The player's preference, or else the house's. @param {Pick<Seat, "house">} seat */
export function clothLayout(seat) {
  return recall("layout", seat.house.layout);
}

/** The style that lays an element over a box. @param {Box} box */
export function over({ x, y, width, height }) {
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

export class Cloth extends HTMLElement {
  /** What the guest's chips go back to. @type {Element | undefined} */
  rack;
  #print = h("div", { class: "print" });
  #marks = h("div", { class: "marks", "aria-hidden": true });
  #dolly = h("div", { class: "dolly", hidden: true });
  #stacks = new Stacks(this);
  #size = { width: 0, height: 0 };
  #words = "";
  /** @type {Marks | null} */
  #marked = null;
  /** @type {string[]} */
  #lit = [];
  /** @type {Set<string>} */
  #onTwins = new Set();

  /** @param {Seat} seat */
  constructor(seat) {
    super();
    this.seat = seat;
    this.plan = planCloth(seat.house, this.#size, clothLayout(seat));
    this.append(this.#print, this.#marks, this.#stacks.element, this.#dolly);
    const watcher = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.#size = contentRect;
      this.#layOut();
    });
    watcher.observe(this);
    seat.signal.addEventListener("abort", () => watcher.disconnect());
    const isLaidOut = () => clothWords(seat) === this.#words && clothLayout(seat) === this.plan.layout;
    eachFrame(seat, () => (isLaidOut() ? this.#draw(true) : this.#layOut()));
  }

  /** Where losing chips are swept to. @returns {Point} */
  get dealer() {
    return this.plan.upright ? this.plan.point(0, 1.5) : this.plan.point(3, this.plan.layout === "french" ? -2 : -0.9);
  }

  /** @returns {Point} */
  get hand() {
    const rack = this.rack?.getBoundingClientRect();
    if (!rack) return this.plan.point(7, 4.5);
    return this.pointAt({ clientX: rack.x + rack.width / 2, clientY: rack.y + rack.height / 2 });
  }

  /** A point of the window, as a point of the cloth. @param {{ clientX: number, clientY: number }} at */
  pointAt({ clientX, clientY }) {
    const { x, y } = this.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  /** Of a position that is on both sides, chips lie on the side where the first was put. @param {Spot} spot */
  putChipsAt(spot) {
    if (spot.call || this.seat.stakeOn(spot.name)) return;
    this.plan.spots.set(spot.name, spot);
    if (spot.twin) this.#onTwins.add(spot.name);
    else this.#onTwins.delete(spot.name);
  }

  /** @param {string[]} names Of pockets, or of the outside positions' boxes. */
  light(names) {
    this.#lit = names;
    flagBoxes(this.#print, "lit", names);
  }

  /** Paint figures or heat on the numbers. A tone runs from -1 to 1. @param {Marks | null} marks */
  mark(marks) {
    this.#marked = marks;
    this.toggleAttribute("data-marked", Boolean(marks));
    const painted = [...(marks ?? [])].map(([pocket, { text, tone = 0 }]) => {
      const spot = this.plan.spots.get(pocket);
      const style = spot && { ...over(spot), "--tone": Math.abs(tone) };
      return style && h("div", { class: tone < 0 ? "cold" : "warm", style }, text && h("span", {}, text));
    });
    fill(this.#marks, painted);
  }

  #layOut() {
    if (!this.#size.width) return;
    this.#words = clothWords(this.seat);
    this.plan = planCloth(this.seat.house, this.#size, clothLayout(this.seat));
    for (const spot of this.plan.targets)
      if (spot.twin && this.#onTwins.has(spot.name)) this.plan.spots.set(spot.name, spot);
    set(this, {
      "data-upright": this.plan.upright,
      "data-layout": this.plan.layout,
      style: { "--chip": `${this.plan.chip}px` },
    });
    fill(this.#print, drawLayout(this.seat.house, this.plan, this.#words));
    this.light(this.#lit);
    this.mark(this.#marked);
    this.#draw(false);
    this.dispatchEvent(new Event("plan"));
  }

  /** @param {boolean} animated */
  #draw(animated) {
    if (!this.#size.width) return;
    const { pocket, house } = this.seat;
    this.#stacks.draw(this.plan, animated);
    const spot = pocket ? this.plan.spots.get(pocket) : undefined;
    const winners = house.positions.filter(({ pockets }) => pocket && pockets.includes(pocket)).map(({ name }) => name);
    flagBoxes(this.#print, "winning", winners);
    set(this.#dolly, { hidden: !spot, "data-pocket": spot?.name });
    if (!spot) return;
    // Beside the numeral, so that neither it nor the winning chips are hidden.
    const { width, height } = spot;
    const [dx, dy] = this.plan.upright ? [0.33 * width, 0.12 * height] : [-0.3 * width, -0.33 * height];
    set(this.#dolly, { style: { left: `${spot.x + dx}px`, top: `${spot.y + dy}px` } });
  }
}

customElements.define("roulette-cloth", Cloth);
