/** What the cloth is too small to tell from across a room: who crowds one position, and then who has won. */

/** @import { Child } from "../../ui/dom.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView } from "../../protocol.js" */

import { winnings } from "../../cloth/slip.js";
import { money, signed, sum } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { betName, limitRange } from "../../core/wording.js";
import { h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { rendered } from "../../ui/render.js";
import { guestName } from "../naming.js";

const LINES = 8;

/** @param {Seat} seat */
export function spotlight(seat) {
  const attributes = { class: "tv-spotlight", "aria-label": t("tv.spotlight") };
  const render = () => h("section", attributes, (!seat.stage && crowd(seat)) || winners(seat) || limits(seat));
  return fitting(rendered(seat, render));
}

/** The position with the most stacks for each number that it covers, if any is shared. @param {Seat} seat */
function crowd(seat) {
  const { room, house } = seat;
  /** @type {Map<string, Map<GuestView, number>>} */
  const backers = new Map();
  for (const guest of room.view.guests)
    for (const { position, amount } of seat.here(guest.stakes)) {
      const there = backers.get(position) ?? new Map();
      backers.set(position, there.set(guest, sum([there.get(guest) ?? 0, amount])));
    }
  const [busiest] = house.positions
    .map(({ name, pockets }) => ({ name, covers: pockets.length, stakes: [...(backers.get(name) ?? [])] }))
    .filter(({ stakes }) => stakes.length > 1)
    .sort((a, b) => b.stakes.length / b.covers - a.stakes.length / a.covers);
  if (!busiest) return null;
  return list(seat, plural("tv.crowd", busiest.stakes.length, { bet: betName(busiest.name) }), busiest.stakes, money);
}

/** @param {Seat} seat */
function winners(seat) {
  const { room, payouts } = seat;
  const { result } = seat.table;
  if (!result) return null;
  /** @type {[GuestView, number][]} */
  const gains = payouts.flatMap((payout) => {
    const winner = room.guest(payout.guest);
    return winner && winnings(payout) > 0 ? [[winner, winnings(payout)]] : [];
  });
  return list(seat, t(gains.length ? "tv.winners" : "tv.no-winner", { pocket: result.pocket }), gains, signed);
}

/** @param {Seat} seat */
function limits({ house }) {
  const lines = house.limits
    .filter(({ kind }) => kind !== "five-number")
    .map((limit) => line(fitted(t(`kind.${limit.kind}`)), limitRange(limit)));
  return [h("h2", {}, t("host.limits")), h("ul", {}, lines)];
}

/**
 * @param {Seat} seat
 * @param {string} title
 * @param {[GuestView, number][]} amounts
 * @param {(amount: number) => string} worded
 */
function list({ crowded }, title, amounts, worded) {
  const shown = amounts.sort((a, b) => b[1] - a[1]).slice(0, amounts.length > LINES ? LINES - 1 : LINES);
  const others = amounts.length - shown.length;
  const lines = shown.map(([guest, amount]) =>
    line(crowded ? fitted(guest.label) : guestName(guest, { fit: true }), worded(amount)),
  );
  return [h("h2", {}, fitted(title)), h("ul", {}, lines, others > 0 && line(t("tv.others", { count: others }), ""))];
}

/** @param {Child} name @param {string} figure */
function line(name, figure) {
  return h("li", {}, name, h("b", {}, figure));
}
