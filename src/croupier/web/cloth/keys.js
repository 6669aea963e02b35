/** Betting by keyboard and by screen reader: a button for each position, and arrow keys that go between them. */

/** @import { Bettor, Holding } from "./betting.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Spot } from "./plan.js" */
/** @import { Preview } from "./preview.js" */

import { money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { limitEnds, positionName } from "../core/wording.js";
import { fill, h, set } from "../ui/dom.js";
import { announce, toast, withdraw } from "../ui/toast.js";
import { over } from "./cloth.js";
import { ARROWS, spotToward } from "./finding.js";
import { limitOf } from "./hand.js";

/**
 * @typedef {object} PositionKeys
 * @property {(name: string) => void} press
 * @property {(event: KeyboardEvent, name: string) => void} key
 * @property {(name?: string) => void} point The keys have come to a position, or have left it.
 */

/**
 * A button for each position, by name. Tab stops at one of them: the `first`, and later the last that had the focus.
 * @param {Spot[]} spots @param {string} first @param {PositionKeys} keys
 */
export function positionButtons(spots, first, { press, key, point }) {
  /** @param {string} name */
  function arrive(name) {
    for (const [each, button] of buttons) set(button, { tabindex: each === name ? 0 : -1 });
    if (buttons.get(name)?.matches(":focus-visible")) point(name);
  }
  /** @param {Spot} spot */
  const buttonFor = ({ name, onLine }) =>
    h("button", {
      type: "button",
      class: onLine ? "on-line" : null,
      "data-position": name,
      tabindex: name === first ? 0 : -1,
      // A click that came from a pointer has been dealt with.
      onclick: (event) => event.detail === 0 && !event.pointerType && press(name),
      onfocus: () => arrive(name),
      onblur: () => point(),
      onkeydown: (event) => key(event, name),
    });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map(spots.map((spot) => [spot.name, buttonFor(spot)]));
  return buttons;
}

/** @param {Cloth} cloth @param {Bettor} bettor @param {Preview} preview */
export function betByKeys(cloth, bettor, preview) {
  /** The position whose stack has been picked up. @type {string | undefined} */
  let moving;
  /** Each position once. Lines come last, so that they lie over the boxes. @type {Map<string, Spot>} */
  let spots = new Map();
  /** @type {Map<string, HTMLElement>} */
  let buttons = new Map();
  /** @param {string} name */
  const spotNamed = (name) => /** @type {Spot} */ (spots.get(name));

  /** @type {PositionKeys} */
  const keys = { press, key, point: (name) => preview.show(spots.get(name ?? "")) };
  const help = h("p", { class: "unseen", id: "cloth-keys" }, t("keys.summary"));
  const label = { role: "application", "aria-label": t("cloth.label"), "aria-describedby": help.id };
  const positions = h("div", { class: "positions", ...label });
  cloth.append(positions, help);

  /** @param {string} name */
  function press(name) {
    if (!bettor.holding()) return;
    if (!moving) bettor.place(spotNamed(name));
    else if (moving !== name && !spotNamed(name).call) bettor.move(moving, name);
    putDown();
  }

  function putDown() {
    moving = undefined;
    withdraw("moving");
  }

  /** @param {KeyboardEvent} event @param {string} name */
  function key(event, name) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const among = [...spots.values()].filter((spot) => !(event.shiftKey && spot.onLine));
      buttons.get(spotToward(among, spotNamed(name), ARROWS[event.key])?.name ?? name)?.focus();
    } else if (event.key === "Delete" || event.key === "Backspace") bettor.takeBack(name);
    else if (event.key.toLowerCase() === "m" && bettor.holding()?.stakes[name]) {
      moving = name;
      toast(t("keys.moving"), { topic: "moving", stays: true });
    } else if (event.key === "Escape" && (moving || preview.spot)) {
      if (moving) announce(t("keys.not-moved"));
      putDown();
      preview.show(undefined);
    } else return;
    event.preventDefault();
  }

  cloth.addEventListener("render", () => {
    const holding = bettor.holding();
    if (moving && !(holding?.open && holding.stakes[moving])) putDown();
  });
  bettor.signal.addEventListener("abort", putDown);

  // At first every button is named, and after that only those that hold chips or have just lost them.
  /** @type {string[]} */
  let stale = [];
  const nameButtons = () => {
    const stakes = bettor.holding()?.stakes ?? {};
    const own = cloth.state.piles.filter(({ other }) => !other);
    const names = [...Object.keys(stakes), ...own.map(({ position }) => position)];
    for (const name of new Set([...stale, ...names]))
      set(/** @type {HTMLElement} */ (buttons.get(name)), {
        "aria-label": spokenName(cloth.state, stakes, spotNamed(name)),
      });
    stale = names;
  };
  cloth.addEventListener("render", nameButtons);

  const layOut = () => {
    const once = cloth.plan.targets.filter(({ twin }) => !twin).sort((a, b) => Number(a.onLine) - Number(b.onLine));
    spots = new Map(once.map((spot) => [spot.name, spot]));
    if (spots.size !== buttons.size) {
      buttons = positionButtons(once, "1", keys);
      fill(positions, [...buttons.values()]);
      stale = [...buttons.keys()];
      nameButtons();
    }
    for (const [name, button] of buttons) set(button, { style: over(spotNamed(name)) });
  };
  cloth.addEventListener("plan", layOut);
  layOut();
}

/** A position's name and terms, and what the guest has on it. @param {Cloth["state"]} state @param {Holding["stakes"]} stakes @param {Spot} spot */
function spokenName({ house, piles }, stakes, spot) {
  const limit = limitOf(house, spot.kind);
  const colour = house.pockets.find(({ pocket }) => pocket === spot.name)?.colour;
  const staked = stakes[spot.name];
  const held = piles.filter((pile) => pile.position === spot.name && pile.imprisoned && !pile.other);
  const imprisoned = sum(held.map(({ amount }) => amount));
  const parts = [
    colour ? `${spot.name} ${t(`pocket.${colour}`)}` : positionName(spot),
    spot.call ? t("cloth.pair") : t("cloth.terms", { pays: limit.pays, ...limitEnds(limit) }),
    staked && t("preview.own", { amount: money(staked) }),
    imprisoned && t("cloth.imprisoned", { amount: money(imprisoned) }),
  ];
  return parts.filter(Boolean).join(". ");
}
