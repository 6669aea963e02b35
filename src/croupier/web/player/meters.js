/** Purse, stake and last win. */

/** @import { Seat } from "../core/seat.js" */

import { h, set, write } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { openPayout } from "./payout.js";

/** @param {Seat} seat */
export function meters(seat) {
  const [purse, colour, stake, win] = ["purse", "colour", "stake", "win"].map((name) =>
    h("span", { "data-meter": name }),
  );
  /** @param {string} name @param {HTMLElement} figure */
  const meter = (name, figure) => [h("span", { class: "caption" }, t(`meter.${name}`)), " ", figure];
  const inColour = h("p", { class: "meter in-colour" }, meter("colour", colour));
  const element = h(
    "div",
    { class: "meters" },
    h("p", { class: "meter" }, meter("purse", purse)),
    inColour,
    h("p", { class: "meter" }, meter("stake", stake)),
    h(
      "button",
      { class: "meter", type: "button", title: t("payout.open"), onclick: () => openPayout(seat) },
      meter("win", win),
    ),
  );
  seat.follow(() => {
    write(purse, money(seat.inHand("value")));
    write(colour, money(seat.inHand("colour")));
    write(stake, money(seat.staked));
    write(win, money(seat.guest?.last_win ?? 0));
    inColour.hidden = !seat.rack;
    const longest = Math.max(...[purse, stake, win].map((figure) => figure.textContent?.length ?? 0));
    set(element, { "data-long": longest > 7 });
    set(win, { class: seat.stage && seat.payout?.lines.some((line) => line.fate === "won") ? "fresh" : null });
  });
  return element;
}
