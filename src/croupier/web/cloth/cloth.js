/**
 * `<roulette-cloth>`: the layout with its chips and the marker on the winning number.
 *
 * It takes a plain state and renders it, and knows nothing of rooms, so the table, the lab and the school share it:
 *
 *     const cloth = new Cloth({ house });
 *     cloth.show({ piles: [{ position: "17/20", amount: 500 }], pocket: "17" });
 *
 * It fires `plan` when it has been laid out anew, and `render` whenever it has rendered its state.
 * `seated.js` keeps one in step with a seat at a table, and `betting.js` lets one be bet on.
 */

/** @import { HouseView } from "../protocol.js" */
/** @import { Box, Point, Spot } from "./plan.js" */
/** @import { Pile } from "./stacks.js" */

import { recall } from "../core/storage.js";
import { t } from "../core/text.js";
import { fill, h, set } from "../ui/dom.js";
import { planCloseUp, planCloth } from "./plan.js";
import { flagBoxes, renderLayout } from "./print.js";
import { Stacks } from "./stacks.js";

/**
 * @typedef {object} ClothState
 * @property {HouseView} house
 * @property {HouseView["layout"]} layout
 * @property {string} words The language that the layout is printed in.
 * @property {Pile[]} piles
 * @property {string | null} pocket The winning number, where the marker stands.
 * @property {string[]} called The positions of the viewer's call bets, whose chips rest on the racetrack.
 * @property {boolean} crowded Whether other people's chips are shown as one pile for each position.
 * @property {"player" | "spectator" | "pupil"} viewer A player's own stacks stand out from the others. For a pupil nothing
 * slides, every stack is large enough to read, and the winning outside bets are not lit.
 * @property {boolean} closeUp Whether only the rows around `pocket` are shown.
 */
/** @typedef {Map<string, { text?: string, tone?: number }>} Marks */

/**
 * The language that the cloth is printed in. The player's preference comes first, and the French layout is in French.
 * Otherwise the catalogue's `language.cloth` names it, or says "house" to leave it to the house.
 * "en" stands for the words that are not French, which a catalogue may give in its own language.
 * @param {{ house: HouseView }} table
 */
export function clothWords(table, layout = clothLayout(table)) {
  const ofLanguage = t("language.cloth");
  const usual = ofLanguage === "house" ? table.house.cloth : ofLanguage;
  return recall("cloth", layout === "french" ? "fr" : usual);
}

/** The layout that the player prefers, or else the house's. @param {{ house: HouseView }} table */
export function clothLayout({ house }) {
  return recall("layout", house.layout);
}

/** The style that lays an element over a box. @param {Box} box */
export function over({ x, y, width, height }) {
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

export class Cloth extends HTMLElement {
  /** The element that the viewer's chips slide back to. @type {Element | undefined} */
  rack;
  /** @type {Readonly<ClothState>} */
  state;
  #print = h("div", { class: "print" });
  #marks = h("div", { class: "marks", "aria-hidden": true });
  #marker = h("div", { hidden: true });
  #stacks = new Stacks(this);
  #size = { width: 0, height: 0 };
  /** The parts of the state that the present plan was made for. */
  #plannedFor = "";
  /** @type {Marks | null} */
  #marked = null;
  /** @type {string[]} */
  #lit = [];
  /** @type {Set<string>} */
  #onTwins = new Set();
  #watcher = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || !contentRect.height) return;
    this.#size = contentRect;
    this.#layOut();
  });

  /** @param {Pick<ClothState, "house"> & Partial<ClothState>} state */
  constructor(state) {
    super();
    const { house, layout = clothLayout(state), words = clothWords(state, layout) } = state;
    const bare = { piles: [], pocket: null, called: [], crowded: false, closeUp: false };
    this.state = { ...bare, viewer: "player", layout, words, ...state };
    this.plan = planCloth(house, this.#size, layout);
    this.#marker.className = house.marker;
    this.append(this.#print, this.#marks, this.#stacks.element, this.#marker);
  }

  connectedCallback() {
    this.#watcher.observe(this);
  }

  disconnectedCallback() {
    this.#watcher.disconnect();
  }

  /** Change some of the state, and render it. @param {Partial<Omit<ClothState, "house">>} change */
  show(change) {
    this.state = { ...this.state, ...change };
    if (this.#planKey() === this.#plannedFor) this.#render(true);
    else this.#layOut();
  }

  /** Where losing chips are swept to. @returns {Point} */
  get dealer() {
    return this.plan.upright ? this.plan.point(0, 1.5) : this.plan.point(3, this.plan.layout === "french" ? -2 : -0.9);
  }

  /** Where the viewer's chips go when they are taken back. @returns {Point} */
  get home() {
    const rack = this.rack?.getBoundingClientRect();
    if (!rack) return this.plan.point(7, 4.5);
    return this.pointAt({ clientX: rack.x + rack.width / 2, clientY: rack.y + rack.height / 2 });
  }

  /** A point of the window, as a point of the cloth. @param {{ clientX: number, clientY: number }} at */
  pointAt({ clientX, clientY }) {
    const { x, y } = this.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  /** The French cloth has some positions on both sides. This chooses the side on which their chips lie. @param {Spot} spot */
  putChipsAt(spot) {
    if (spot.call) return;
    this.plan.spots.set(spot.name, spot);
    if (spot.twin) this.#onTwins.add(spot.name);
    else this.#onTwins.delete(spot.name);
  }

  /** Light some boxes, and no others. @param {string[]} names Pockets, or outside positions. */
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

  #planKey() {
    const { layout, words, closeUp, pocket } = this.state;
    return [layout, words, closeUp && pocket].join();
  }

  #layOut() {
    if (!this.#size.width) return;
    const { house, layout, words, closeUp, pocket, viewer } = this.state;
    this.#plannedFor = this.#planKey();
    this.plan =
      closeUp && pocket
        ? planCloseUp(house, this.#size, layout, pocket, innerWidth < innerHeight)
        : planCloth(house, this.#size, layout);
    for (const spot of this.plan.targets)
      if (spot.twin && this.#onTwins.has(spot.name)) this.plan.spots.set(spot.name, spot);
    set(this, {
      "data-upright": this.plan.upright,
      "data-layout": layout,
      "data-viewer": viewer,
      "data-close-up": closeUp,
      style: { "--chip": `${this.plan.chip}px` },
    });
    fill(this.#print, renderLayout(house, this.plan, words));
    this.light(this.#lit);
    this.mark(this.#marked);
    this.dispatchEvent(new Event("plan"));
    this.#render(false);
  }

  /** @param {boolean} samePlan Stacks slide only from one place to another of the same plan. */
  #render(samePlan) {
    const { pocket, house, viewer } = this.state;
    this.#stacks.render(samePlan);
    const winners = house.positions.filter(({ pockets }) => pocket && pockets.includes(pocket)).map(({ name }) => name);
    flagBoxes(this.#print, "winning", viewer === "pupil" ? winners.filter((name) => name === pocket) : winners);
    this.#renderMarker(this.plan.spots.get(pocket ?? ""));
    this.dispatchEvent(new Event("render"));
  }

  /** The marker stands beside the numeral, so that neither it nor the winning chips are hidden. @param {Spot} [spot] */
  #renderMarker(spot) {
    set(this.#marker, { hidden: !spot, "data-pocket": spot?.name });
    if (!spot) return;
    const { upright, cell } = this.plan;
    let [dx, dy] = upright ? [0.33 * spot.width, 0.12 * spot.height] : [-0.3 * spot.width, -0.33 * spot.height];
    // A pupil's cloth may have a stack on every line around the number.
    if (this.state.viewer === "pupil") [dx, dy] = [0.26 * cell.width, -0.23 * cell.height];
    // The rake reaches in from the top left, so its head stays on that side of the numeral.
    if (this.state.house.marker === "rake") [dx, dy] = [-0.27 * cell.width, -0.24 * cell.height];
    set(this.#marker, { style: { left: `${spot.x + dx}px`, top: `${spot.y + dy}px` } });
  }
}

customElements.define("roulette-cloth", Cloth);
