/** The line above the cloth: the dealer's call, and under it what that means for this guest. */

/** @import { PayoutView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */

import { countdown } from "../cloth/countdown.js";
import { numberBadge } from "../cloth/numbers.js";
import { toneOf, winnings } from "../cloth/slip.js";
import { fill, h, set, write } from "../core/dom.js";
import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { isBroke } from "./supplies.js";

/** @param {Seat} seat */
export function caller(seat) {
  const number = h("span", { class: "call-number" });
  const words = h("p", { class: "call", lang: seat.house.calls });
  const aside = h("p", { class: "call-aside" });
  seat.watch(
    () => seat.pocket,
    (pocket) => fill(number, pocket && numberBadge(seat.house, pocket)),
  );
  seat.follow(() => {
    const { table, stage, payout, choices } = seat;
    write(words, table.call);
    write(aside, asideOf(seat));
    set(aside, { "data-net": stage && payout && !choices.length ? toneOf(payout.net) : null });
  });
  return h("div", { class: "caller" }, countdown(seat), number, h("div", { class: "call-words" }, words, aside));
}

/** A round that paid something back but cost more is no win. @param {PayoutView} payout */
function outcome(payout) {
  const { net, lines } = payout;
  const held = sum(lines.filter((line) => line.fate === "imprisoned").map((line) => line.held));
  if (held && cents(net) <= 0) return t("outcome.prison", { amount: money(held) });
  const won = winnings(payout);
  if (cents(net) > 0 && won <= 0) return t("outcome.freed", { amount: money(cents(net) - won) });
  if (lines.every((line) => line.source === "prison")) return t("outcome.forfeit");
  return t(`outcome.${toneOf(net) || "even"}`, { amount: money(Math.abs(cents(net))) });
}

/** What the table is waiting for, in the reader's language. @param {Seat} seat */
function asideOf({ table, payout, choices, stakes, prison, guest, stage, room, house }) {
  if (choices.length) return t("choice.title");
  if (table.phase === "choosing") return t("aside.others-choose");
  if (stage) return payout ? outcome(payout) : "";
  if (table.phase === "closed") return t(table.pace === "live" ? "aside.awaiting" : "aside.closed");
  if (table.phase === "spinning") return t("aside.spinning");
  if (table.no_spin) return t(`no-spin.${table.no_spin}`);
  if (table.ready.length) {
    const playing = room.view.guests.filter((each) =>
      [...each.stakes, ...each.prison].some((stake) => stake.table === table.id),
    );
    return t("aside.ready", { ready: table.ready.length, all: playing.length });
  }
  if (isBroke({ house, guest, prison })) return t("refill.empty");
  if (table.pace !== "on-demand" && (stakes.length || !payout)) return t(`aside.${table.pace}`);
  if (stakes.length) return t("aside.spin");
  if (prison.length) return t("aside.prison");
  const again = guest?.can_rebet.includes(table.id);
  if (payout) return t(again ? "aside.after" : "aside.after-short", { outcome: outcome(payout) });
  return t(again ? "aside.again" : "aside.begin");
}
