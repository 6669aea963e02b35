/** The prizes and their winners, revealed in turn. Every screen goes by the server's clock, so none is ahead of another. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Room } from "../net/room.js" */
/** @import { GameView, PrizeView } from "../protocol.js" */

import { toneOf } from "../cloth/slip.js";
import { money, signed } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { hint } from "../ui/controls.js";
import { h, reducedMotion } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { ticking } from "../ui/ticking.js";
import { prizeName, prizeRule, someNames } from "./naming.js";
import { placedCount, ranked, ranksByWinnings, scoreText } from "./ranking.js";

/** The steps of the podium. Further prizes are listed beside it. */
export const STEPS = 3;
/** Milliseconds from the host's press until the name is shown. */
const SUSPENSE = 3000;
/** Milliseconds between the names that go by while a raffle is drawn. */
const FLICKER = 110;
/** The most guests or teams that are named when they tie. */
const MOST_TIED = 4;

/** The place whose winner is being kept back for a moment, if any. @param {Room} room */
export function inSuspense({ view: { game }, now }) {
  return game?.shown && now() - game.shown_at < SUSPENSE ? game.shown : null;
}

/** From the end of a game until its winner has been named, the standings would give the podium away. @param {Room} room */
export function isSecret(room) {
  const { game } = room.view;
  return Boolean(game?.over && (game.shown !== 1 || inSuspense(room)));
}

/** The prizes whose winners have been named, best first. @param {Room} room */
export function awarded(room) {
  const keptBack = inSuspense(room) ?? 0;
  return room.view.game?.prizes.filter(({ place, winner }) => winner && place > keptBack) ?? [];
}

/** How many prizes will be given, which is no more than there are guests with a place. @param {Room} room @param {GameView} game */
export function prizeCount(room, game) {
  return Math.min(game.prizes.length, game.final ? game.placed : placedCount(room.view));
}

/** Render the screen again when a suspense ends. Call it once for a screen. @param {Room} room */
export function followCeremony(room) {
  const wait = () => {
    const left = SUSPENSE - (room.now() - (room.view.game?.shown_at ?? 0));
    if (left > 0) setTimeout(() => room.emit("change"), left + 30);
  };
  room.when(() => room.view.game?.shown_at, wait);
  wait();
}

/**
 * The three best prizes, and any others that have been revealed.
 * @param {Room} room
 * @param {{ brief?: boolean }} [options] A brief podium shows each lesser prize alone, and then only the best three.
 */
export function podium(room, { brief = false } = {}) {
  const clock = ticking(room, FLICKER, () => inSuspense(room));
  /** @param {GameView} game */
  const steps = (game) => {
    const count = prizeCount(room, game);
    const latest = game.shown ?? count;
    const given = game.prizes.slice(0, count);
    let shown = given.filter(({ place }) => place <= STEPS || place >= latest);
    if (brief) shown = latest > STEPS ? given.slice(latest - 1, latest) : given.slice(0, STEPS);
    return shown.map((prize) => prizeStep(room, game, prize));
  };
  const render = () => {
    const { game, settings } = room.view;
    return h(
      "div",
      { class: "ceremony" },
      h("ol", { class: "podium" }, game?.over ? steps(game) : settings.ended && eveningSteps(room)),
      (game?.over || settings.ended) && !isSecret(room) && bestTeam(room),
      game?.over && h("p", {}, prizeRule(game)),
    );
  };
  return fitting(rendered(clock, render));
}

/** A plain list of winners. @param {PrizeView[]} prizes @param {(guest: string, name: string) => Child} [action] It ends each line. */
export function winnersList(prizes, action) {
  const lines = prizes.flatMap((prize) => {
    if (!prize.winner) return [];
    const { guest, name } = prize.winner;
    const words = h("div", { class: "grow" }, h("bdi", {}, name), hint(prizeName(prize)));
    return h("li", { "data-key": guest }, words, action?.(guest, name));
  });
  return lines.length > 0 && h("ul", { class: "items winners" }, lines);
}

/** @param {Room} room @param {GameView} game @param {PrizeView} prize */
function prizeStep(room, game, prize) {
  const { place, winner } = prize;
  if (!game.shown || place < game.shown) return step(prize, "hidden", "?");
  if (place <= (inSuspense(room) ?? 0)) return step(prize, "drawing", passingName(room, game) ?? "…");
  if (!winner) return step(prize, "shown", t("game.no-winner"));
  const raffle = game.prize === "raffle";
  const tied = !raffle && game.places.some(({ guest, amount }) => guest !== winner.guest && amount === winner.amount);
  const figure = raffle ? plural("game.tickets", winner.tickets) : scoreText(game, winner.amount);
  return step(
    prize,
    "shown",
    winner.name,
    h("b", { class: ranksByWinnings(game) && toneOf(winner.amount) }, figure),
    [winner.team, tied && t("game.tie")].filter(Boolean).join(" · "),
  );
}

/** While a raffle is drawn, the names that are still in it go by. @param {Room} room @param {GameView} game */
function passingName(room, game) {
  if (game.prize !== "raffle" || reducedMotion()) return undefined;
  const out = [...game.absent, ...awarded(room).map(({ winner }) => winner?.guest)];
  const drum = ranked(room.view).filter(({ guest }) => !out.includes(guest.id));
  return drum[Math.floor(Math.random() * drum.length)]?.guest.label;
}

/** An evening with no game has no raffle, so those who tie share a step. @param {Room} room */
function eveningSteps({ view }) {
  return Array.from({ length: STEPS }, (_, nth) => nth + 1).flatMap((place) => {
    const guests = ranked(view).flatMap((line) => (line.place === place ? line.guest : []));
    if (!guests.length) return [];
    const [{ net, worth }] = guests;
    return step(
      { place, name: "" },
      "shown",
      someNames(guests, MOST_TIED),
      h("b", { class: toneOf(net) }, signed(net)),
      guests.every((guest) => guest.worth === worth) ? t("tv.leaves-with", { amount: money(worth) }) : "",
    );
  });
}

/** @param {Room} room */
function bestTeam({ view: { teams, game } }) {
  const best = teams.filter(({ place }) => place === 1);
  if (!best.length) return null;
  const names = someNames(
    best.map(({ team }) => ({ label: team })),
    MOST_TIED,
  );
  return h("p", { class: "best-team" }, t("teams.best", { team: names, average: scoreText(game, best[0].average) }));
}

/**
 * @param {{ place: number, name: string }} prize @param {"hidden" | "drawing" | "shown"} state @param {string} winner
 * @param {HTMLElement} [figure] @param {string} [note]
 */
function step({ place, name }, state, winner, figure, note) {
  return h(
    "li",
    { "data-key": `${place} ${state} ${state === "shown" ? winner : ""}`, "data-state": state },
    name !== "" && h("div", { class: "prize" }, fitted(name, 2.3)),
    h("span", { class: "place" }, place),
    h("div", { class: "winner", "aria-hidden": state === "drawing" }, fitted(winner, 2.4)),
    figure,
    Boolean(note) && h("div", { class: "hint" }, fitted(note, 2.3)),
  );
}
