/** The line above the cloth: the dealer's call, and under it what that means for this guest. */

/** @import { PayoutView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { countdown } from "../cloth/countdown.js";
import { numberBadge } from "../cloth/numbers.js";
import { itemised, toneOf, winnings } from "../cloth/slip.js";
import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { tableTitle } from "../core/wording.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { openPayout } from "./payout.js";
import { isBroke } from "./supplies.js";

/** @param {Seat} seat */
export function caller(seat) {
  const number = rendered(seat, () =>
    h("span", { class: "call-number" }, seat.pocket && numberBadge(seat.house, seat.pocket)),
  );
  const words = rendered(seat, () => {
    const { stage, payout, choices } = seat;
    const aside = asideOf(seat);
    const tone = stage && payout && !choices.length ? toneOf(payout.net) : null;
    // On a phone the slip is soon gone, and this is the way back to it.
    const slip = { type: "button", title: t("payout.open"), onclick: () => openPayout(seat) };
    return h(
      "div",
      { class: "call-words" },
      h("p", { class: "call", lang: seat.spoken }, seat.call),
      h(
        "p",
        { class: "call-aside", "data-net": tone },
        payout && aside.startsWith(outcome(payout)) ? h("button", slip, aside) : aside,
      ),
    );
  });
  return h("div", { class: "caller" }, countdown(seat), number, words);
}

/** A round that paid something back but cost more is no win. What is in prison is not lost yet. @param {PayoutView} payout */
function outcome(payout) {
  const { net, lines } = payout;
  const imprisoned = itemised(lines).filter((line) => line.fate === "imprisoned");
  const held = sum(imprisoned.map((line) => line.held));
  if (held) {
    const rest =
      cents(net) + sum(imprisoned.map((line) => cents(line.held) - (line.source === "prison" ? cents(line.stake) : 0)));
    const prison = t("outcome.prison", { amount: money(held) });
    return rest
      ? t("outcome.both", { rest: t(`outcome.${toneOf(rest)}`, { amount: money(Math.abs(rest)) }), prison })
      : prison;
  }
  const won = winnings(payout);
  if (cents(net) > 0 && won <= 0) return t("outcome.freed", { amount: money(cents(net) - won) });
  if (lines.every((line) => line.source === "prison")) return t("outcome.forfeit");
  return t(`outcome.${toneOf(net) || "even"}`, { amount: money(Math.abs(cents(net))) });
}

/** What the table is waiting for, in the reader's language. @param {Seat} seat */
function asideOf({ table, payout, choices, stakes, prison, guest, stage, room, house, ready }) {
  if (table.halt) return t(`aside.${table.halt}`);
  if (choices.length) return t("choice.title");
  if (table.phase === "choosing") return t("aside.others-choose");
  if (stage) return payout ? outcome(payout) : "";
  if (table.phase === "closed") return t(table.pace === "live" ? "aside.awaiting" : "aside.closed");
  if (table.phase === "spinning") return t("aside.spinning");
  if (table.no_spin) return t(`no-spin.${table.no_spin}`);
  if (ready.length) {
    const playing = room.view.guests.filter((each) =>
      [...each.stakes, ...each.prison].some((stake) => stake.table === table.id),
    );
    return t("aside.ready", { ready: ready.length, all: playing.length });
  }
  if (cents(guest?.owes ?? 0)) return t("aside.owes", { amount: money(guest?.owes ?? 0) });
  const away = guest?.stakes.filter((stake) => stake.table !== table.id) ?? [];
  if (away.length) {
    const names = new Set(away.map((stake) => tableTitle(room.table(stake.table)?.name ?? "")));
    return t("aside.elsewhere", {
      amount: money(sum(away.map((stake) => stake.amount))),
      table: [...names].join(", "),
    });
  }
  if (isBroke({ house, guest, prison })) return t("refill.empty");
  if (table.pace !== "on-demand" && (stakes.length || !payout)) return t(`aside.${table.pace}`);
  if (stakes.length) return t("aside.spin");
  if (prison.length) return t("aside.prison");
  const again = guest?.can_rebet?.includes(table.id);
  if (payout) return t(again ? "aside.after" : "aside.after-short", { outcome: outcome(payout) });
  return t(again ? "aside.again" : "aside.begin");
}
