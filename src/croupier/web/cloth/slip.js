/** A round's itemised payout. */

/** @import { PayoutLineView, PayoutView } from "../protocol.js" */

/** @import { Child } from "../ui/dom.js" */

import { cents, money, plain, signed, sum } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { h } from "../ui/dom.js";

/** @type {PayoutLineView["fate"][]} */
const ORDER = ["won", "freed", "half", "imprisoned", "undecided", "lost"];

/** The class that colours an amount. @param {string | number} amount */
export function toneOf(amount) {
  return ["loss", "", "gain"][Math.sign(cents(amount)) + 1];
}

/**
 * What some lines of a payout gained or lost, in cents. A stake in prison still belongs to its owner, so going in or
 * coming out counts as nothing, and whatever the house takes from prison counts as a loss.
 * @param {PayoutLineView[]} lines
 */
export function gainOf(lines) {
  return sum(lines.map(({ stake, returned, held }) => cents(returned) + cents(held) - cents(stake)));
}

/** The part of a round's gain that the guest has in hand. Only this is celebrated as a win. @param {PayoutView} payout */
export function winnings({ net, lines }) {
  const fromPrison = sum(lines.filter((line) => line.source === "prison").map((line) => line.returned));
  return Math.min(gainOf(lines), cents(net) - fromPrison);
}

/** What became of a stake. One from prison was paid for earlier, so its amount is told here. @param {PayoutLineView} line */
function fateText({ source, stake, fate, returned, held, surrendered }) {
  if (source !== "prison") return t(`fate.${fate}`);
  const values = { amount: money(stake), fate: t(`fate.${fate}`) };
  const taken = cents(stake) - cents(returned) - cents(held);
  if (surrendered) return t("slip.surrendered", values);
  if (!cents(held) || !taken) return t("slip.from-prison", values);
  return t("slip.halved", { ...values, taken: money(taken), held: money(held) });
}

/** A choice that has been made goes on the line of the stake that it was for. @param {PayoutLineView[]} lines */
export function itemised(lines) {
  /** @type {PayoutLineView[]} */
  const merged = [];
  for (const line of lines) {
    const { position, chips, fate } = line;
    const nth = merged.findIndex(
      (each) => each.fate === "undecided" && each.position === position && each.chips === chips,
    );
    if (line.source !== "choice" || nth < 0) merged.push(line);
    else
      merged[nth] = {
        ...merged[nth],
        fate,
        held: line.held,
        returned: plain(sum([merged[nth].returned, line.returned])),
      };
  }
  return merged;
}

/**
 * Winners come first. The totals are what left the player's money, what came back to it, and the difference.
 * @param {Pick<PayoutView, "lines" | "staked" | "returned" | "net">} payout
 * @param {{ most?: number, heading?: Child }} [options] Lines past the `most` are added up into one.
 */
export function payoutSlip(
  { lines, staked, returned, net },
  { most = Number.POSITIVE_INFINITY, heading = t("slip.bet") } = {},
) {
  const sorted = itemised(lines).sort(
    (a, b) => ORDER.indexOf(a.fate) - ORDER.indexOf(b.fate) || cents(b.returned) - cents(a.returned),
  );
  const listed = sorted.length > most ? sorted.slice(0, most - 1) : sorted;
  const rest = sorted.slice(listed.length);
  /** @param {PayoutLineView} line A stake from prison was paid for in an earlier round. */
  const paid = (line) => (line.source === "layout" ? cents(line.stake) : 0);

  /** @param {string} name @param {string} fate @param {number} stake @param {number} back */
  const row = (name, fate, stake, back) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name, fate && h("span", { class: "muted" }, ` ${fate}`)),
      [stake, back].map((amount) => h("td", { class: "figure" }, amount ? money(amount) : "–")),
      h("td", { class: `figure ${toneOf(back - stake)}` }, signed(back - stake)),
    );
  /** @param {PayoutLineView} line */
  const name = ({ position, chips }) =>
    chips === "colour" && lines.some((other) => other.position === position && other.chips === "value")
      ? t("slip.in-colour", { bet: betName(position) })
      : betName(position);

  return h(
    "table",
    { class: "ledger slip" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, heading),
        ["staked", "returned", "net"].map((name) => h("th", { scope: "col", class: "figure" }, t(`slip.${name}`))),
      ),
    ),
    h(
      "tbody",
      {},
      listed.map((line) => row(name(line), fateText(line), paid(line), cents(line.returned))),
      rest.length > 0 &&
        row(plural("slip.more", rest.length), "", sum(rest.map(paid)), sum(rest.map((line) => line.returned))),
    ),
    h("tfoot", { "data-net": net }, row(t("slip.total"), "", cents(staked), cents(returned))),
  );
}
