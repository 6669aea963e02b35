/** Betting by keyboard and by screen reader: a button for each position, and arrow keys that go between them. */

/** @import { Cloth } from "./cloth.js" */
/** @import { Spot } from "./plan.js" */
/** @import { Preview } from "./preview.js" */

import { h, set } from "../core/dom.js";
import { money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { announce, toast } from "../core/toast.js";
import { positionName } from "../core/wording.js";
import { over } from "./cloth.js";
import { limitOf, move, place, takeBack } from "./hand.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Cloth} cloth @param {Preview} preview */
export function betByKeys(cloth, preview) {
  const { seat } = cloth;
  const colours = new Map(seat.house.pockets.map(({ pocket, colour }) => [pocket, colour]));
  /** The position whose stack has been picked up. @type {string | undefined} */
  let moving;
  /** @param {string} name */
  const spotNamed = (name) => /** @type {Spot} */ (cloth.plan.spots.get(name));

  // Lines come last, so that they lie over the boxes.
  const spots = [...cloth.plan.spots.values()].sort((a, b) => Number(a.onLine) - Number(b.onLine));
  const buttons = new Map(
    spots.map(({ name, onLine }) => [
      name,
      h("button", {
        type: "button",
        class: onLine ? "on-line" : null,
        "data-position": name,
        tabindex: name === "1" ? 0 : -1,
        // A click that came from a pointer has been dealt with.
        onclick: (event) => event.detail === 0 && !event.pointerType && press(name),
        onfocus: () => arrive(name),
        onblur: () => preview.show(undefined),
        onkeydown: (event) => key(event, name),
      }),
    ]),
  );
  const help = h("p", { class: "unseen", id: "cloth-keys" }, t("keys.summary"));
  const label = { role: "application", "aria-label": t("cloth.label"), "aria-describedby": help.id };
  cloth.append(h("div", { class: "positions", ...label }, [...buttons.values()]), help);

  /** @param {string} name */
  function arrive(name) {
    for (const [each, button] of buttons) set(button, { tabindex: each === name ? 0 : -1 });
    if (buttons.get(name)?.matches(":focus-visible")) preview.show(spotNamed(name));
  }

  /** @param {string} name */
  function press(name) {
    if (!seat.guest) return;
    if (!moving) place(seat, spotNamed(name));
    else if (moving !== name) move(seat, moving, name);
    moving = undefined;
  }

  /** @param {KeyboardEvent} event @param {string} name */
  function key(event, name) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const among = [...cloth.plan.spots.values()].filter((spot) => !(event.shiftKey && spot.onLine));
      buttons.get(nextSpot(among, spotNamed(name), ARROWS[event.key])?.name ?? name)?.focus();
    } else if (event.key === "Delete" || event.key === "Backspace") takeBack(seat, name);
    else if (event.key.toLowerCase() === "m" && seat.stakeOn(name)) {
      moving = name;
      toast(t("keys.moving"));
    } else if (event.key === "Escape" && (moving || preview.spot)) {
      if (moving) announce(t("keys.not-moved"));
      moving = undefined;
      preview.show(undefined);
    } else return;
    event.preventDefault();
  }

  /** @type {Map<string, string>} */
  const terms = new Map();
  for (const spot of spots) {
    const { pays, minimum, maximum } = limitOf(seat.house, spot.kind);
    const colour = colours.get(spot.name);
    const name = colour ? `${spot.name} ${t(`pocket.${colour}`)}` : positionName(spot);
    terms.set(spot.name, `${name}. ${t("cloth.terms", { pays, minimum: money(minimum), maximum: money(maximum) })}`);
  }

  let described = "?";
  seat.follow(() => {
    const { stakes, prison } = seat;
    if (!seat.open || (moving && !seat.stakeOn(moving))) moving = undefined;
    const held = JSON.stringify([stakes, prison]);
    if (held === described) return;
    described = held;
    for (const [name, button] of buttons) {
      const [staked, imprisoned] = [stakes, prison].map((all) =>
        sum(all.filter(({ position }) => position === name).map(({ amount }) => amount)),
      );
      const parts = [
        terms.get(name),
        staked && t("preview.own", { amount: money(staked) }),
        imprisoned && t("cloth.imprisoned", { amount: money(imprisoned) }),
      ];
      set(button, { "aria-label": parts.filter(Boolean).join(". ") });
    }
  });

  const layOut = () => {
    for (const [name, button] of buttons) set(button, { style: over(spotNamed(name)) });
  };
  cloth.addEventListener("plan", layOut);
  layOut();
}

/**
 * The nearest position in a direction. One that is squarely in line is preferred to one that is nearer but aside.
 * @param {Spot[]} spots @param {Spot} from @param {[number, number]} direction
 */
function nextSpot(spots, from, [dx, dy]) {
  /** @param {Spot} spot */
  const cost = (spot) => {
    const ahead = (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const [offset, own, other] = dx
      ? [Math.abs(spot.y - from.y), from.height, spot.height]
      : [Math.abs(spot.x - from.x), from.width, spot.width];
    const inLine = offset <= Math.max(own, other) / 2 + 0.5;
    const beyond = dx ? ahead > from.width / 2 - 0.5 : ahead > from.height / 2 - 0.5;
    if (ahead < 0.5 || !(inLine || beyond)) return Number.POSITIVE_INFINITY;
    if (!inLine) return 10_000 + ahead + offset;
    // A line along the side of a box is not ahead of it.
    const alongside = spot.onLine && offset > 0.5 && Math.abs(offset - own / 2) < 0.5;
    return ahead + offset / 4 + (alongside ? 5000 : 0);
  };
  const best = spots.reduce((a, b) => (cost(b) < cost(a) ? b : a));
  return cost(best) < 10_000 ? best : undefined;
}
