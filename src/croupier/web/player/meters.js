/** Purse, stake and last win. */

/** @import { Seat } from "../net/seat.js" */

import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { winSize } from "./fanfare.js";
import { openLastWin } from "./payout.js";

/** @param {Seat} seat */
export function meters(seat) {
  return rendered(seat, () => {
    const amounts = {
      purse: seat.inHand("value"),
      colour: seat.inHand("colour"),
      stake: seat.staked,
      win: seat.guest?.last_win ?? 0,
    };
    const fresh = winSize(seat) > 0;
    /** @param {keyof typeof amounts} name */
    const meter = (name) => [
      h("span", { class: "caption" }, t(`meter.${name}`)),
      " ",
      h("span", { "data-meter": name, class: name === "win" && fresh && "fresh" }, money(amounts[name])),
    ];
    const long = [amounts.purse, amounts.stake, amounts.win].some((amount) => money(amount).length > 7);
    return h(
      "div",
      { class: "meters", "data-long": long, "data-colour": Boolean(seat.rack) },
      h("p", { class: "meter" }, meter("purse")),
      h("p", { class: "meter in-colour", hidden: !seat.rack }, meter("colour")),
      h("p", { class: "meter" }, meter("stake")),
      button(meter("win"), () => openLastWin(seat), { class: "meter", title: t("payout.open-win") }),
    );
  });
}
