/** The podium, revealed place by place. Every screen goes by the server's clock, so none tells a place before another. */

/** @import { Room } from "../net/room.js" */
/** @import { GameView } from "../protocol.js" */

import { toneOf } from "../cloth/slip.js";
import { PODIUM } from "../constants.js";
import { money, signed } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { h, reducedMotion } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { ticking } from "../ui/ticking.js";
import { someNames } from "./naming.js";
import { prizeRule, ranked } from "./standings.js";

/** Milliseconds from the host's press until the name is shown. */
const SUSPENSE = 3000;
const FLICKER = 110;
/** The most guests that are named on one step. */
const MOST_TIED = 4;

/** The place whose name is being kept back for a moment, if any. @param {Room} room */
export function inSuspense({ view: { game }, now }) {
  return game?.shown && now() - game.shown_at < SUSPENSE ? game.shown : null;
}

/** From the end of a game until its winner has been named, the standings would give the podium away. @param {Room} room */
export function isSecret(room) {
  const { game } = room.view;
  return Boolean(game?.over && (game.shown !== 1 || inSuspense(room)));
}

/** Have the room rendered again when a suspense ends. Call it once for a screen. @param {Room} room */
export function followCeremony(room) {
  const wait = () => {
    const left = SUSPENSE - (room.now() - (room.view.game?.shown_at ?? 0));
    if (left > 0) setTimeout(() => room.emit("change"), left + 30);
  };
  room.when(() => room.view.game?.shown_at, wait);
  wait();
}

/** @param {Room} room */
export function podium(room) {
  const clock = ticking(room, FLICKER, () => inSuspense(room));
  const render = () => {
    const { game, settings } = room.view;
    const steps = game?.over ? gameSteps(room, game) : settings.ended ? eveningSteps(room) : [];
    return h(
      "div",
      { class: "ceremony" },
      h("ol", { class: "podium" }, steps),
      game?.over && h("p", {}, prizeRule(game)),
    );
  };
  return fitting(rendered(clock, render));
}

/** @param {Room} room @param {GameView} game */
function gameSteps(room, { placed, prizes, shown, prize }) {
  const count = Math.min(PODIUM, shown ? placed : ranked(room.view).length);
  return Array.from({ length: count }, (_, nth) => {
    const place = nth + 1;
    const winner = prizes[nth]?.winner;
    if (!winner) return step(place, "hidden", "?");
    const { guest, amount, tickets } = winner;
    const equals = room.view.guests.filter((each) => !each.unplaced && (prize === "raffle" || each.score === amount));
    if (place <= (inSuspense(room) ?? 0)) {
      // Where the raffle decides, the names that are still in it go by.
      const taken = prizes.slice(place).map((each) => each.winner?.guest);
      const drum = equals.filter((each) => !each.removed && !taken.includes(each.id));
      const passing = drum.length > 1 && !reducedMotion() ? drum[Math.floor(Math.random() * drum.length)] : null;
      return step(place, "drawing", passing?.label ?? "…");
    }
    const figure = prize === "raffle" ? plural("game.tickets", tickets) : (prize === "won" ? signed : money)(amount);
    return step(
      place,
      "shown",
      room.guest(guest)?.label ?? "",
      h("b", { class: prize === "won" && toneOf(amount) }, figure),
      prize !== "raffle" && equals.length > 1 && h("span", { class: "hint" }, t("game.tie")),
    );
  });
}

/** An evening with no game has no raffle, so those who tie share a step. @param {Room} room */
function eveningSteps({ view }) {
  const placed = ranked(view).filter(({ place }) => place <= PODIUM);
  return [...new Set(placed.map(({ place }) => place))].map((place) => {
    const guests = placed.filter((each) => each.place === place).map(({ guest }) => guest);
    const [{ net, worth }] = guests;
    return step(
      place,
      "shown",
      someNames(guests, MOST_TIED),
      h("b", { class: toneOf(net) }, signed(net)),
      guests.every((guest) => guest.worth === worth) &&
        h("span", { class: "hint" }, t("tv.leaves-with", { amount: money(worth) })),
    );
  });
}

/** @param {number} place @param {string} state @param {string} name @param {(HTMLElement | false)[]} more */
function step(place, state, name, ...more) {
  const attributes = { "data-key": `${place} ${state}`, "data-state": state };
  return h(
    "li",
    attributes,
    h("span", { class: "place" }, place),
    h("div", { "aria-hidden": state === "drawing" }, fitted(name, 2.4)),
    more,
  );
}
