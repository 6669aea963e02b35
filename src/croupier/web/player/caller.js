/** The line above the cloth: the dealer's call, and under it what that means for this guest. */

/** @import { PayoutView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { countdown } from "../cloth/countdown.js";
import { numberBadge } from "../cloth/numbers.js";
import { gainOf, toneOf } from "../cloth/slip.js";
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
    const tone = stage && payout && !choices.length ? toneOf(gainOf(payout.lines)) : null;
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

/** The round's result in one sentence, such as "You lose 50, with 100 in prison". @param {PayoutView} payout */
function outcome({ net, lines }) {
  const gain = gainOf(lines);
  const fromPrison = lines.filter((line) => line.source === "prison");
  const imprisoned = sum(lines.filter((line) => line.fate === "imprisoned").map((line) => line.held));
  const held = imprisoned - sum(lines.filter((line) => line.surrendered).map((line) => line.stake));
  const freed = sum(fromPrison.filter((line) => line.fate === "freed").map((line) => line.returned));
  const forfeited = -gainOf(fromPrison);
  const result = t(`outcome.${toneOf(gain) || "even"}`, { amount: money(Math.abs(gain)) });
  /** @param {string} key @param {number} amount */
  const prisonText = (key, amount) => t(`outcome.${key}`, { amount: money(amount) });
  /** @param {string} prison */
  const both = (prison) => t("outcome.both", { rest: result, prison });

  if (held > 0) return gain ? both(prisonText("prison", held)) : prisonText("prison", held);
  if (freed) return gain > 0 || cents(net) < 0 ? both(prisonText("freed", freed)) : prisonText("freed", freed);
  if (lines.every((line) => line.source === "prison" && line.fate === "lost")) return t("outcome.forfeit");
  // The slip's total leaves out a stake that was paid for in an earlier round, so the difference is explained.
  if (gain !== cents(net) && forfeited) return t("outcome.counting", { rest: result, amount: money(forfeited) });
  return result;
}

/** What the table is waiting for, in the reader's language. @param {Seat} seat */
function asideOf({ table, payout, choices, stakes, prison, guest, stage, room, house, ready, crowd }) {
  if (table.halt) return t(`aside.${table.halt}`);
  if (choices.length) return t("choice.title");
  if (table.phase === "choosing") return t("aside.others-choose");
  if (stage) return payout ? outcome(payout) : "";
  if (table.phase === "closed") return t(table.pace === "live" ? "aside.awaiting" : "aside.closed");
  if (table.phase === "spinning") return t("aside.spinning");
  if (table.no_spin) return t(`no-spin.${table.no_spin}`);
  const pressed = Math.max(ready.length, crowd?.round === table.round ? crowd.ready : 0);
  if (pressed) {
    const playing = room.view.guests.filter((each) =>
      [...each.stakes, ...each.prison].some((stake) => stake.table === table.id),
    );
    return t("aside.ready", { ready: pressed, all: Math.max(playing.length, crowd?.staking ?? 0) });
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
