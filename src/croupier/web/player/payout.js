/** What the last round paid this guest. */

/** @import { Seat } from "./seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { itemised, payoutSlip } from "../cloth/slip.js";
import { fill, h, set } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { zeroRule } from "../core/wording.js";

/** As in salon.css. */
const TALL = matchMedia("(min-height: 52rem) and (min-aspect-ratio: 1 / 1)");

/** Beside the wheel it stays until the next result. Over a phone's layout it keeps clear of the winning number.
 * @param {Seat} seat */
export function payoutCard(seat) {
  const element = h("div", { class: "payout" });
  let shown = "?";
  seat.follow(() => {
    const { payout, table } = seat;
    const room = TALL.matches ? 7 : 4;
    const count = itemised(payout?.lines ?? []).length;
    // The way to the whole slip takes a line too.
    const most = count > room ? room - 1 : room;
    const now = JSON.stringify([table.result?.pocket, payout, most]);
    if (now === shown) return;
    shown = now;
    set(element, {
      "data-played": !!payout && !seat.choices.length,
      "data-end": Number(table.result?.pocket) > 18 ? "near" : "far",
    });
    if (!payout || !table.result) return fill(element, h("p", { class: "motto" }, zeroRule(seat.house)));
    const whole = { class: "whole-slip", type: "button", onclick: () => openPayout(seat) };
    fill(
      element,
      payoutSlip(payout, { most, heading: [t("payout.heading"), numberBadge(seat.house, table.result.pocket)] }),
      count > most && h("button", whole, plural("payout.all", count)),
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
