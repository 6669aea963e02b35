/** Lucky numbers on each screen. This folder is loaded only for a house that has them, by `withLucky` in cloth/seated.js. */

/** @import { Cloth } from "../cloth/cloth.js" */
/** @import { Seat } from "../net/seat.js" */

import { winnings } from "../cloth/slip.js";
import { signed } from "../core/money.js";
import { t } from "../core/text.js";
import { tableTitle } from "../core/wording.js";
import { chime, speaker } from "../sound/speaker.js";
import { commandButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { announce } from "../ui/toast.js";
import { keepLighting, litAt } from "./lighting.js";
import { celebration, lightCloth, luckyHit, luckyList, wonOn } from "./parts.js";

/** A pentatonic scale, in hertz. Each number rings the next note, and a lucky win rings them all. */
const NOTES = [523, 587, 659, 784, 880, 1047, 1175, 1319, 1568, 1760, 2093];
const MOST_WINNERS = 3;

/** @param {Seat} seat @param {Cloth} cloth */
export function atPlayersTable(seat, cloth) {
  const win = () => {
    const hit = luckyHit(seat);
    return hit && seat.payout && wonOn(seat.payout, hit) ? { hit, amount: winnings(seat.payout) } : undefined;
  };
  lightCloth(seat, cloth, () => litAt(seat));
  cloth.after(
    rendered(seat, () => h("div", { class: "lucky-strip", hidden: !seat.table.lucky }, luckyList(seat))),
    rendered(seat, () => {
      const won = win();
      const medal = won && celebration(seat, won.hit, h("strong", {}, signed(won.amount)));
      return h("div", { class: "lucky-win", hidden: !won, "aria-hidden": true }, medal);
    }),
  );
  seat.when(
    () => seat.table.lucky?.numbers,
    (numbers) => {
      const each = numbers?.map((number) => t("lucky.said", number));
      if (each) announce(each.join(" ") || t("lucky.none"));
    },
  );
  ring(seat, () => [seat], win);
  keepLighting(seat, () => [seat]);
}

/** @param {Seat} seat @param {HTMLElement} holder @param {() => Seat[]} layouts */
export function onDealersScreen(seat, holder, layouts) {
  const render = () => {
    // A board's dealer never has to close the betting, so has no other button for it.
    const { id: table, round, board } = seat.table;
    const ask = board && seat.open && commandButton(seat.room, t("dealer.show-lucky"), { type: "close", table, round });
    return h("div", { class: "lucky-panel", hidden: !ask && !drawn(layouts()).length }, ask, lists(layouts()));
  };
  holder.append(rendered(seat, render));
  keepLighting(seat, layouts);
}

/**
 * @param {Seat} seat
 * @param {HTMLElement} holder Its children are placed in the television's grid.
 * @param {() => Seat[]} layouts
 * @param {Cloth} [cloth] A board has none.
 */
export function onTelevision(seat, holder, layouts, cloth) {
  // The one cloth stands for all the layouts, so it cannot show two different draws.
  const lit = () => (drawn(layouts()).length === 1 ? litAt(drawn(layouts())[0][0]) : []);
  if (cloth) lightCloth(seat, cloth, lit);
  const panel = () => {
    // Once the ball rests, the winners take the list's place.
    const shown = drawn(layouts()).length > 0 && (!cloth || seat.table.phase === "closed");
    return h("section", { class: "lucky-panel", hidden: !shown }, h("h2", {}, t("lucky.title")), lists(layouts()));
  };
  const medal = () => {
    const [first, ...others] = luckyWinners(layouts());
    const lines = [first, ...others]
      .slice(0, first ? MOST_WINNERS : 0)
      .map(({ name, amount }) => h("li", {}, fitted(name), h("strong", {}, signed(amount))));
    const unnamed = others.length + 1 - MOST_WINNERS;
    const list = h("ul", {}, lines, unnamed > 0 && h("li", {}, t("tv.others", { count: unnamed })));
    return h("div", { class: "lucky-win", hidden: !first }, first && celebration(seat, first.hit, list));
  };
  holder.append(rendered(seat, panel), fitting(rendered(seat, medal)));
  ring(seat, layouts, () => (cloth ? luckyWinners(layouts())[0] : luckyHit(seat)));
  keepLighting(seat, layouts);
}

/** The layouts whose lucky numbers have been drawn, grouped where those are the same. @param {Seat[]} layouts */
function drawn(layouts) {
  /** @type {Map<string, Seat[]>} */
  const groups = new Map();
  for (const each of layouts.filter(({ table }) => table.lucky)) {
    const key = JSON.stringify(each.table.lucky);
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()];
}

/** A list for each draw, under the names of its layouts unless it holds for all. @param {Seat[]} layouts */
function lists(layouts) {
  return drawn(layouts).map((group) => {
    const names = group.map(({ table }) => tableTitle(table.name)).join(" · ");
    return h("div", {}, group.length < layouts.length && h("p", { class: "caption" }, names), luckyList(group[0]));
  });
}

/** Those who have won on a lucky number, the largest win first. @param {Seat[]} layouts */
function luckyWinners(layouts) {
  const winners = layouts.flatMap((each) => {
    const hit = luckyHit(each);
    if (!hit) return [];
    return each.payouts
      .filter((payout) => wonOn(payout, hit))
      .map((payout) => ({ hit, name: each.room.guest(payout.guest)?.label ?? "", amount: winnings(payout) }));
  });
  return winners.sort((a, b) => b.amount - a.amount);
}

/** @param {Seat} seat @param {() => Seat[]} layouts @param {() => unknown} win Whether a lucky win is being celebrated. */
function ring(seat, layouts, win) {
  /** @param {number[]} notes @param {number} loudness @param {number} length */
  const play = (notes, loudness, length) => {
    const on = speaker();
    if (on) for (const [nth, pitch] of notes.entries()) chime(on, { delay: 0.09 * nth, pitch, loudness, length });
  };
  seat.when(
    () => Math.max(...layouts().map((each) => litAt(each).length)),
    (count) => count > 0 && play([NOTES[Math.min(count + 2, NOTES.length - 1)]], 0.08, 0.8),
  );
  seat.when(
    () => Boolean(win()),
    (won) => won && play([...NOTES, ...NOTES.slice(-6)], 0.11, 1.4),
  );
}
