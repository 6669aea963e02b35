/** What the screens show of lucky numbers: lights on the cloth, a list of them, and the celebration of a lucky win. */

/** @import { LuckyNumberView, PayoutView } from "../protocol.js" */
/** @import { Cloth } from "../cloth/cloth.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Child } from "../ui/dom.js" */

import { over } from "../cloth/cloth.js";
import { numberBadge } from "../cloth/numbers.js";
import { winnings } from "../cloth/slip.js";
import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { litAt } from "./lighting.js";

/** Add a brass frame and the odds to each lit number of a cloth. @param {Seat} seat @param {Cloth} cloth @param {() => LuckyNumberView[]} lit */
export function lightCloth(seat, cloth, lit) {
  /** @param {LuckyNumberView} number */
  const light = ({ pocket, pays }) => {
    const spot = cloth.plan.spots.get(pocket);
    return spot && h("div", { "data-key": pocket, style: over(spot) }, h("b", {}, t("lucky.odds", { pays })));
  };
  cloth.addEventListener("plan", seat.refresh);
  const lights = rendered(seat, () => h("div", { class: "lucky-lights", "aria-hidden": true }, lit().map(light)));
  cloth.querySelector(".stacks")?.before(lights);
}

/** A table's lit numbers with their odds. @param {Seat} seat */
export function luckyList(seat) {
  const lit = litAt(seat);
  if (seat.table.lucky?.numbers.length === 0) return h("p", { class: "lucky-list" }, t("lucky.none"));
  const items = lit.map(({ pocket, pays }) =>
    h("li", { "data-key": pocket }, numberBadge(seat.house, pocket), h("b", {}, t("lucky.odds", { pays }))),
  );
  const style = { "--count": seat.table.lucky?.numbers.length ?? 0 };
  return h("ul", { class: "lucky-list", "aria-label": t("lucky.title"), style }, items);
}

/** The lucky number that has won, from when the dealer has called and marked it until the pause ends. @param {Seat} seat */
export function luckyHit({ table, pocket, justRested }) {
  if (table.phase !== "result" || justRested) return undefined;
  return table.lucky?.numbers.find((each) => each.pocket === pocket);
}

/** Whether a payout has a straight-up bet on a number, and gains in all. @param {PayoutView} payout @param {LuckyNumberView} hit */
export function wonOn(payout, { pocket }) {
  return payout.lines.some(({ position }) => position === pocket) && winnings(payout) > 0;
}

/** @param {Seat} seat @param {LuckyNumberView} hit @param {Child} amounts What was won. */
export function celebration(seat, { pocket, pays }, amounts) {
  return h(
    "div",
    { class: "lucky-medal" },
    h("p", {}, t("lucky.win"), numberBadge(seat.house, pocket), t("lucky.odds", { pays })),
    amounts,
  );
}
