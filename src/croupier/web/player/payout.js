/** What the last round paid this guest. */

/** @import { Seat } from "./seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { payoutSlip } from "../cloth/slip.js";
import { fill, h, set } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { zeroRule } from "../core/wording.js";

/** As in salon.css. */
const TALL = matchMedia("(min-height: 52rem)");

/** Beside the wheel it stays until the next result. Over a phone's layout it keeps clear of the winning number.
 * @param {Seat} seat */
export function payoutCard(seat) {
  const element = h("div", { class: "payout" });
  let shown = "?";
  seat.follow(() => {
    const { payout, table } = seat;
    const room = TALL.matches ? 7 : 4;
    // The way to the whole slip takes a line too.
    const most = (payout?.lines.length ?? 0) > room ? room - 1 : room;
    const now = JSON.stringify([table.result?.pocket, payout, most]);
    if (now === shown) return;
    shown = now;
    set(element, {
      "data-played": !!payout && !seat.choices.length,
      "data-end": Number(table.result?.pocket) > 18 ? "near" : "far",
    });
    if (!payout) return fill(element, h("p", { class: "motto" }, zeroRule(seat.house)));
    const whole = { class: "whole-slip", type: "button", onclick: () => openPayout(seat) };
    fill(
      element,
      payoutSlip(payout, { most }),
      payout.lines.length > most && h("button", whole, plural("payout.all", payout.lines.length)),
    );
  });
  TALL.addEventListener("change", seat.refresh, { signal: seat.signal });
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
