/** What the last round paid this guest. */

/** @import { Seat } from "./seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { payoutSlip } from "../cloth/slip.js";
import { fill, h, set } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { zeroRule } from "../core/wording.js";

const LINES_SHOWN = 3;

/** Beside the wheel it stays until the next result. Over a phone's layout it keeps clear of the winning number.
 * @param {Seat} seat */
export function payoutCard(seat) {
  const element = h("div", { class: "payout" });
  let shown = "?";
  seat.follow(() => {
    const { payout, table } = seat;
    const now = JSON.stringify([table.result?.round, table.result?.pocket, payout]);
    if (now === shown) return;
    shown = now;
    set(element, { "data-played": !!payout, "data-end": Number(table.result?.pocket) > 18 ? "near" : "far" });
    if (!payout) return fill(element, h("p", { class: "motto" }, zeroRule(seat.house)));
    const whole = { class: "whole-slip", type: "button", onclick: () => openPayout(seat) };
    fill(
      element,
      payoutSlip(payout, { most: LINES_SHOWN }),
      payout.lines.length > LINES_SHOWN && h("button", whole, plural("payout.all", payout.lines.length)),
    );
  });
  return element;
}

/** @param {Seat} seat */
export function openPayout({ payout, table: { result }, house }) {
  const call = house.pockets.find(({ pocket }) => pocket === result?.pocket)?.call;
  openSheet(
    { title: t("payout.title") },
    result &&
      h("p", { class: "payout-number" }, numberBadge(house, result.pocket), h("span", { lang: house.calls }, call)),
    payout ? payoutSlip(payout) : h("p", { class: "muted" }, t("payout.none")),
  );
}
