/** The order of the guests, as every screen of the party shows it. */

/** @import { CrowdView, GameView, GuestView, RoomView } from "../protocol.js" */

import { cents, money, signed } from "../core/money.js";

/** A line of the standings. A guest who has no place has `null`. @typedef {{ guest: GuestView, place: number | null }} Line */

/** Several parts of a screen ask for the same view's order. @type {WeakMap<RoomView, Line[]>} */
const known = new WeakMap();

/** The guests who have a place, best first. Equals share a place until the game's raffle has parted them. @param {RoomView} view */
export function ranked(view) {
  if (view.crowd) return leadersAndSelf(view, view.crowd);
  if (!known.has(view)) known.set(view, view.game?.seed ? finalOrder(view, view.game) : runningOrder(view));
  return /** @type {Line[]} */ (known.get(view));
}

/** How many guests have a place. In a large room, a phone's `ranked` lists only some of them. @param {RoomView} view */
export function placedCount(view) {
  return view.crowd?.placed ?? ranked(view).length;
}

/** The guests who have no place, in order of arrival. @param {RoomView} view @returns {Line[]} */
export function unranked(view) {
  const placed = new Set(ranked(view).map(({ guest }) => guest.id));
  // With a summary of the crowd, a phone knows the standing of no other guest outside the leaders.
  const guests = present(view).filter(({ id }) => !view.crowd || id === view.you.guest);
  return guests.flatMap((guest) => (placed.has(guest.id) ? [] : { guest, place: null }));
}

/** The guests who have not been removed. @param {RoomView} view */
export function present(view) {
  return view.guests.filter((guest) => !guest.removed);
}

/** What a guest is ranked by. With no game it is what they have won, so that a top-up buys no place. @param {GuestView} guest */
export function scoreOf(guest) {
  return guest.score ?? guest.net;
}

/** Whether scores are winnings, and not holdings. @param {Pick<GameView, "prize"> | null} game */
export function ranksByWinnings(game) {
  return !game || game.prize === "won";
}

/** Winnings are written with their sign. @param {Pick<GameView, "prize"> | null} game @param {string} score */
export function scoreText(game, score) {
  return ranksByWinnings(game) ? signed(score) : money(score);
}

/** @param {RoomView} view @param {CrowdView} crowd @returns {Line[]} */
function leadersAndSelf({ guests, you }, { leaders = [], place }) {
  const guest = guests.find(({ id }) => id === you.guest);
  const leads = leaders.some((line) => line.guest.id === you.guest);
  return guest && place && !leads ? [...leaders, { guest, place }] : leaders;
}

/** @param {RoomView} view @param {GameView} game */
function finalOrder(view, game) {
  const guests = new Map(view.guests.map((guest) => [guest.id, guest]));
  return game.places.flatMap(({ guest: id, place }) => {
    const guest = guests.get(id);
    return guest ? { guest, place } : [];
  });
}

/**
 * The same order as `running_places` in game/standings.py, which a phone in a crowd is sent. The full feed leaves it to
 * the page, since one guest's win would otherwise change every guest's entry.
 * @param {RoomView} view
 */
function runningOrder(view) {
  const realChips = view.guests.some(({ counted }) => counted);
  /** The server says who has no place in a game. With no game, it is whoever shows no sign of having played. @param {GuestView} guest */
  const stayedOut = ({ unplaced, counted, net, card }) =>
    view.game ? unplaced : !counted && !cents(net) && (realChips || card === "unclaimed");
  const scores = present(view)
    .filter((guest) => !stayedOut(guest))
    .map((guest) => ({ guest, score: cents(scoreOf(guest)) }))
    .sort((a, b) => b.score - a.score);
  let place = 0;
  return scores.map(({ guest, score }, nth) => {
    if (score !== scores[nth - 1]?.score) place = nth + 1;
    return { guest, place };
  });
}
