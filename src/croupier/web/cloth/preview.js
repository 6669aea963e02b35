/** What pointing at a position shows: the numbers that it covers, its name, payout and limits, and who is on it. */

/** @import { Bettor } from "./betting.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Point, Spot } from "./plan.js" */

import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { limitEnds, positionName, winsText } from "../core/wording.js";
import { fill, h, set } from "../ui/dom.js";
import { chipIcon, faceValue } from "./chip.js";
import { limitOf, pressWorth } from "./hand.js";

const FINGER = 46;
const NAMES_SHOWN = 12;

export class Preview {
  /** @type {Spot | undefined} */
  spot;
  /** @type {Point | undefined} */
  #finger;
  #card = h("div", { class: "preview", hidden: true, "aria-hidden": true });
  #ghost = h("div", { class: "stack ghost", hidden: true });
  #cloth;
  #bettor;

  /** @param {Cloth} cloth @param {Bettor} bettor */
  constructor(cloth, bettor) {
    this.#bettor = bettor;
    this.#cloth = cloth;
    cloth.append(this.#ghost, this.#card);
    cloth.addEventListener("render", () => this.spot && this.#render());
    cloth.addEventListener("plan", () => this.show(undefined));
  }

  /** @param {Spot | undefined} spot @param {Point} [finger] A point that the card must keep clear of. */
  show(spot, finger) {
    if (spot === this.spot && !finger) return;
    this.spot = spot;
    this.#finger = finger;
    this.#render();
  }

  #render() {
    const holding = this.#bettor.holding();
    const spot = holding?.open ? this.spot : undefined;
    this.#cloth.light(spot ? [spot.name, ...spot.pockets, ...Object.keys(spot.call?.parts ?? {})] : []);
    this.#card.hidden = !spot;
    this.#ghost.hidden = !spot || Boolean(holding?.stakes[spot.name]);
    if (!spot || !holding) return;

    const { house, piles } = this.#cloth.state;
    const worth = pressWorth(house, holding, spot);
    set(this.#ghost, { style: { left: `${spot.x}px`, top: `${spot.y}px` } });
    fill(this.#ghost, chipIcon(holding.chip.look, faceValue(worth)));

    const limit = limitOf(house, spot.kind);
    const there = piles.filter((pile) => pile.position === spot.name && !pile.imprisoned);
    const others = there.filter(({ other }) => other?.label).slice(0, NAMES_SHOWN);
    const own = holding.stakes[spot.name] ?? 0;
    fill(
      this.#card,
      h("strong", {}, positionName(spot)),
      h(
        "span",
        {},
        spot.call
          ? t("preview.pair", { amount: money(worth) })
          : t("preview.terms", { pays: limit.pays, ...limitEnds(limit) }),
      ),
      !spot.call && h("span", { class: "wins" }, winsText(worth, limit.pays)),
      own > 0 && h("span", { class: "own" }, t("preview.own", { amount: money(own) })),
      others.length > 0 &&
        h(
          "span",
          { class: "others" },
          others.map(({ other, amount }) => h("span", {}, h("bdi", {}, other?.label), ` ${money(amount)}`)),
        ),
    );
    this.#place(spot);
  }

  /** Above the lit numbers if there is room, and never under the finger. @param {Spot} spot */
  #place(spot) {
    const { cell } = this.#cloth.plan;
    const { offsetWidth: width, offsetHeight: height } = this.#card;
    const frame = this.#cloth.getBoundingClientRect();
    const reach = (spot.onLine ? cell.height : Math.min(spot.height, cell.height) / 2) + 6;
    const finger = this.#finger;
    const above = Math.min(spot.y - reach, finger ? finger.y - FINGER : spot.y) - height;
    const outer = spot.y > this.#cloth.plan.point(0, 2.9).y && !this.#cloth.plan.upright && !finger;
    const below = spot.y + (spot.onLine ? 0.4 * cell.height : spot.height / 2 + 6);
    const fitsBelow = frame.y + below + height < innerHeight;
    const top = outer && fitsBelow ? below : Math.max(above, 2 - frame.y);
    // With no room above a finger, the card goes to its side.
    const aside = finger && top > above ? (finger.x > frame.width / 2 ? -1 : 1) * (width / 2 + FINGER) : 0;
    const left = Math.max(Math.min(spot.x + aside - width / 2, innerWidth - frame.x - width - 4), 4 - frame.x);
    set(this.#card, { style: { left: `${left}px`, top: `${top}px` } });
  }
}
