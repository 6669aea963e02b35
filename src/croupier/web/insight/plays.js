/** The rounds that a guest has played, as the sheet and the file of their history both tell them. */

/** @import { History, Play } from "../protocol.js" */

import { cents, money } from "../core/money.js";
import { t } from "../core/text.js";
import { betName, slipText } from "../core/wording.js";
import { notation, played } from "./slips.js";

/**
 * What the guest had after each entry, newest first, and last of all before them. It is reckoned back from the present,
 * so it adds up whatever has been corrected. A stake in prison is out of the purse, as it is out of the net.
 * @param {History} history
 */
export function purses({ plays, held }) {
  const amounts = [cents(plays[0]?.worth ?? 0) - cents(held)];
  for (const [nth, { net, given, notice, worth }] of plays.entries()) {
    // A game's start or an admission gives the purse afresh, when nothing is left in play or to correct.
    const afresh =
      (notice?.kind === "game_started" || notice?.kind === "admitted") && cents(plays[nth + 1]?.worth ?? worth);
    amounts.push(afresh === false ? amounts[nth] - cents(net) - cents(given) : afresh);
  }
  return amounts;
}

/** @param {Play} play */
export function betsOf({ lines }) {
  const placed = notation(played(lines));
  const held = lines
    .filter(({ source, surrendered }) => source === "prison" && !surrendered)
    .map(({ stake, position }) => t("history.from-prison", { amount: money(stake), bet: betName(position) }));
  return (placed ? [slipText(placed), ...held] : held).join(t("slip.separator"));
}
