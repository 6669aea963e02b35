/** What the last round paid this guest. */

/** @import { Seat } from "../core/seat.js" */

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

  function draw() {
    const { payout, house } = seat;
    const pocket = seat.table.result?.pocket;
    set(element, { "data-played": !!payout && !seat.choices.length, "data-end": Number(pocket) > 18 ? "near" : "far" });
    if (!payout || !pocket) return fill(element, h("p", { class: "motto" }, zeroRule(house)));
    const fits = TALL.matches ? 7 : 4;
    const count = itemised(payout.lines).length;
    // The way to the whole slip takes a line too.
    const most = count > fits ? fits - 1 : fits;
    const whole = { class: "whole-slip", type: "button", onclick: () => openPayout(seat) };
    fill(
      element,
      payoutSlip(payout, { most, heading: [t("payout.heading"), numberBadge(house, pocket)] }),
      count > most && h("button", whole, plural("payout.all", count)),
    );
  }

  seat.watch(() => [seat.table.result?.pocket, seat.payout], draw);
  TALL.addEventListener("change", draw, { signal: seat.signal });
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
