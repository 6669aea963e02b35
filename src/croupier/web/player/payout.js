/** What the last round paid this guest. */

/** @import { Seat } from "../net/seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { itemised, payoutSlip } from "../cloth/slip.js";
import { plural, t } from "../core/text.js";
import { zeroRule } from "../core/wording.js";
import { findPlay } from "../net/history.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";

/** As in salon.css. */
const TALL = matchMedia("(min-height: 52rem) and (min-aspect-ratio: 1 / 1)");

/** Beside the wheel it stays until the next result. Over a phone's layout it keeps clear of the winning number.
 * @param {Seat} seat */
export function payoutCard(seat) {
  function render() {
    const { payout, house } = seat;
    const pocket = seat.table.result?.pocket;
    const attributes = {
      class: "payout",
      "data-played": !!payout && !seat.choices.length,
      "data-end": Number(pocket) > 18 ? "near" : "far",
    };
    if (!payout || !pocket) return h("div", attributes, h("p", { class: "motto" }, zeroRule(house)));
    const fits = TALL.matches ? 7 : 4;
    const count = itemised(payout.lines).length;
    // The way to the whole slip takes a line too.
    const most = count > fits ? fits - 1 : fits;
    const whole = { class: "whole-slip", type: "button", onclick: () => openPayout(seat) };
    return h(
      "div",
      attributes,
      payoutSlip(payout, { most, heading: [t("payout.heading"), numberBadge(house, pocket)] }),
      count > most && h("button", whole, plural("payout.all", count)),
    );
  }

  TALL.addEventListener("change", seat.refresh, { signal: seat.signal });
  return rendered(seat, render, () => [seat.table.result?.pocket, seat.payout, TALL.matches]);
}

/** @param {Seat} seat */
export function openPayout(seat) {
  const { payout, table } = seat;
  if (payout && table.result) openRound(seat, t("payout.title"), { ...payout, pocket: table.result.pocket });
}

/** @param {Seat} seat */
export async function openLastWin(seat) {
  const { table, round } = seat.guest?.last_win_at ?? {};
  if (!table) return seat.payout ? openPayout(seat) : toast(t("payout.no-win"));
  const play = await findPlay(seat.room, (each) => !each.notice && each.table === table && each.round === round);
  if (play) openRound(seat, t("payout.win-title", { round: round ?? 0 }), play);
}

/** @param {Seat} seat @param {string} title @param {Parameters<typeof payoutSlip>[0] & { pocket: string | null }} round */
function openRound(seat, title, round) {
  const pocket = round.pocket ?? "";
  const call = h("span", { lang: seat.spoken }, seat.callFor(pocket));
  openSheet({ title }, h("p", { class: "payout-number" }, numberBadge(seat.house, pocket), call), payoutSlip(round));
}
