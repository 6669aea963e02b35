/** What is heard of a round: the dealer's calls and chips, and what screen readers are told. */

/** @import { Seat } from "../net/seat.js" */

import { countdownOf } from "../cloth/countdown.js";
import { money, signed } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { announce } from "../ui/toast.js";
import { winSize } from "./fanfare.js";

/** @param {Seat} seat */
export function voice(seat) {
  sayCountdown(seat);
  seat.when(
    () => [seat.table.round, seat.call],
    () => sayCall(seat),
  );
  // A payout is final only after any choice.
  seat.when(
    () => seat.payout && !seat.choices.length && [seat.table.result?.round, seat.table.result?.revision],
    (final) => final && sayPayout(seat),
  );
  seat.when(
    () => Boolean(countdownOf(seat)),
    () => sayCountdown(seat),
  );
  seat.when(
    () => seat.stage,
    () => soundChips(seat),
  );
}

/** @param {Seat} seat */
function sayCall({ call, spoken, choices }) {
  announce(call, spoken);
  sound.call(call, spoken);
  if (choices.length) announce(t("choice.title"));
}

/** @param {Seat} seat */
function sayPayout({ payout, guest }) {
  if (!payout || !guest) return;
  const { staked, returned, net } = payout;
  const amounts = { staked: money(staked), returned: money(returned), net: signed(net), purse: money(guest.purse) };
  announce(t("payout.said", amounts));
}

/** @param {Seat} seat */
function sayCountdown(seat) {
  const running = countdownOf(seat);
  if (running) announce(plural("countdown", Math.round((running.until - seat.room.now()) / 1000)));
}

/** @param {Seat} seat */
function soundChips(seat) {
  const { payouts, stage } = seat;
  const fates = payouts.flatMap(({ lines }) => lines.map((line) => line.fate));
  if (stage === "swept" && fates.includes("lost")) sound.sweep();
  if (stage === "paid" && winSize(seat)) sound.pay(winSize(seat));
}
