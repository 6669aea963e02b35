/** Purse, stake and last win. */

/** @import { Seat } from "./seat.js" */

import { h, set, write } from "../core/dom.js";
import { cents, money, sum } from "../core/money.js";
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
    const { guest, stakes, table, rack } = seat;
    if (!guest) return;
    /** @param {typeof stakes} all */
    const inValue = (all) =>
      sum(all.filter((each) => each.chips === "value" && each.table === table.id).map((each) => each.amount));
    const unanswered = inValue(stakes) - inValue(guest.stakes);
    write(purse, money(Math.max(cents(guest.purse) - unanswered, 0)));
    write(stake, money(sum(stakes.map((each) => each.amount))));
    inColour.hidden = !rack;
    write(colour, money(rack ? rack.count * cents(rack.value) : 0));
    write(win, money(guest.last_win));
    const longest = Math.max(...[purse, stake, win].map((figure) => figure.textContent?.length ?? 0));
    set(element, { "data-long": longest > 7 });
    set(win, { class: seat.stage && seat.payout?.lines.some((line) => line.fate === "won") ? "fresh" : null });
  });
  return element;
}
