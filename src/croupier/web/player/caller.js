/** The dealer's voice: each call is shown, said to screen readers, and sounded. */

/** @import { Seat } from "./seat.js" */

import { countdown, countdownOf } from "../cloth/countdown.js";
import { numberBadge } from "../cloth/numbers.js";
import { toneOf } from "../cloth/slip.js";
import { fill, h, set, write } from "../core/dom.js";
import { cents, money, signed, sum } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { announce } from "../core/toast.js";
import { sound } from "../sound/sound.js";

/** @param {Seat} seat */
export function caller(seat) {
  const number = h("span", { class: "call-number" });
  const words = h("p", { class: "call", lang: seat.house.calls });
  const aside = h("p", { class: "call-aside" });
  let [called, stage, timed] = ["", seat.stage, false];

  /** @type {string | undefined} */
  let said;

  seat.follow(() => {
    const { table, house, payout } = seat;
    const settled = seat.stage && table.result;
    write(words, table.call);
    write(aside, asideOf(seat));
    set(aside, { "data-net": settled && payout && !seat.choices.length ? toneOf(payout.net) : null });

    const call = `${table.round} ${table.call}`;
    if (call !== called) {
      fill(number, settled && numberBadge(house, settled.pocket));
      if (called) {
        announce(table.call, house.calls);
        sound.call(table.call, house.calls);
        if (seat.choices.length) announce(t("aside.choose"));
      }
      called = call;
    }
    // The payout is said once it is final, which is after any choice.
    const final = payout && !seat.choices.length ? `${table.result?.round} ${table.result?.revision}` : "";
    if (payout && final && said !== undefined && final !== said)
      announce(t("payout.said", { ...amounts(payout), purse: money(seat.guest?.purse ?? 0) }));
    said = final;

    const running = countdownOf(seat);
    if (running && !timed) announce(plural("countdown", Math.round((running.until - seat.room.now()) / 1000)));
    timed = !!running;

    if (stage === seat.stage) return;
    stage = seat.stage;
    const fates = table.result?.payouts.flatMap(({ lines }) => lines.map((line) => line.fate));
    if (stage === "swept" && fates?.includes("lost")) sound.sweep();
    if (stage === "paid" && fates?.includes("won")) sound.pay();
  });
  return h("div", { class: "caller" }, countdown(seat), number, h("div", { class: "call-words" }, words, aside));
}

/** @param {NonNullable<Seat["payout"]>} payout */
function amounts({ staked, returned, net }) {
  return { staked: money(staked), returned: money(returned), net: signed(net) };
}

/** A round that paid something back but cost more is no win. @param {NonNullable<Seat["payout"]>} payout */
function outcome({ net, lines }) {
  const held = sum(lines.filter((line) => line.fate === "imprisoned").map((line) => line.held));
  if (held && cents(net) <= 0) return t("outcome.prison", { amount: money(held) });
  if (lines.every((line) => line.source === "prison"))
    return t(cents(net) ? "outcome.freed" : "outcome.forfeit", { amount: money(net) });
  return t(`outcome.${toneOf(net) || "even"}`, { amount: money(Math.abs(cents(net))) });
}

/** What the table is waiting for, in the reader's language. @param {Seat} seat */
function asideOf({ table, payout, choices, stakes, prison, guest, stage, room }) {
  if (choices.length) return t("aside.choose");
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
  if (guest && !cents(guest.worth)) return t("refill.empty");
  if (table.pace !== "on-demand" && (stakes.length || !payout)) return t(`aside.${table.pace}`);
  if (stakes.length) return t("aside.spin");
  if (prison.length) return t("aside.prison");
  if (payout) return t("aside.after", { outcome: outcome(payout) });
  return t(guest?.can_rebet.includes(table.id) ? "aside.again" : "aside.begin");
}
