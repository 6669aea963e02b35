/** The rounds that a guest has played, as the sheet and the file of their history both tell them. */

/** @import { Play } from "../protocol.js" */

import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { betName, slipText } from "../core/wording.js";
import { notation, played } from "./slips.js";

/** What the guest had after an entry. A stake in prison is out of the purse, as it is out of the net. @param {Play} play */
export function purse({ worth, lines }) {
  const decided = lines.filter(({ source, surrendered }) => source === "choice" || surrendered);
  return cents(worth) - sum(lines.map(({ held }) => held)) + sum(decided.map(({ stake }) => stake));
}

/** @param {Play} play */
export function betsOf({ lines }) {
  const placed = notation(played(lines));
  const held = lines
    .filter(({ source, surrendered }) => source === "prison" && !surrendered)
    .map(({ stake, position }) => t("history.from-prison", { amount: money(stake), bet: betName(position) }));
  return (placed ? [slipText(placed), ...held] : held).join(t("slip.separator"));
}
