/** After the number: who has a choice to make, what is collected, and who is owed what. */

/** @import { Seat } from "../../player/seat.js" */
/** @import { GuestView, PayoutLine, PayoutView } from "../../protocol.js" */

import { h } from "../../core/dom.js";
import { cents, money, sum } from "../../core/money.js";
import { t } from "../../core/text.js";
import { betName } from "../../core/wording.js";
import { button, hint, part, row } from "../controls.js";
import { guestName } from "../naming.js";

/** It stays through the next round's betting, since paying takes longer than the pause. @param {Seat} seat */
export function owed({ room, table: { result } }) {
  if (!result) return hint(t("dealer.first-round"));
  const lost = result.payouts.flatMap((payout) => payout.lines.filter((line) => line.fate === "lost"));
  const items = result.payouts
    .filter((payout) => payout.lines.some((line) => line.fate !== "lost"))
    .sort((a, b) => cents(b.returned) - cents(a.returned))
    .map((payout) => debt(room.guest(payout.guest), payout));
  return part(
    t(result.revision ? "dealer.owed-corrected" : "dealer.owed-for", { round: result.round, pocket: result.pocket }),
    lost.length > 0 && hint(t("dealer.collect", { amount: money(sum(lost.map((line) => line.stake))) })),
    items.length ? h("ul", { class: "items owed" }, items) : hint(t("dealer.nobody-owed")),
  );
}

/**
 * @param {GuestView | undefined} guest
 * @param {PayoutView} payout
 */
function debt(guest, { lines, returned }) {
  const chosen = new Set(lines.filter((line) => line.source === "choice").map((line) => line.position));
  const shown = lines.filter(
    ({ fate, position }) => fate !== "lost" && !(fate === "undecided" && chosen.has(position)),
  );
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      guest && guestName(guest),
      shown.map((line) => hint(lineText(line))),
    ),
    h("b", {}, money(returned)),
  );
}

/** @param {PayoutLine} line */
function lineText({ position, stake, fate, returned }) {
  const won = fate === "won" && t("dealer.wins", { amount: money(cents(returned) - cents(stake)) });
  const outcome = won || t(fate === "undecided" ? "dealer.undecided" : `fate.${fate}`);
  return t("dealer.line", { stake: money(stake), bet: betName(position), outcome });
}

/**
 * The dealer may choose for any guest who asks. An answered line keeps its place, lest another guest's buttons slide
 * under the dealer's finger.
 * @param {Seat} seat
 */
export function choices({ room, table }) {
  const waiting = room.view.guests.some((guest) => guest.choices.some((each) => each.table === table.id));
  const guests = waiting ? room.view.guests.toSorted((a, b) => Number(a.linked) - Number(b.linked)) : [];
  const items = guests.flatMap((guest) => {
    const lines = table.result?.payouts.find((payout) => payout.guest === guest.id)?.lines ?? [];
    const undecided = lines.filter((line) => line.fate === "undecided");
    return [...new Set(undecided.map((line) => line.position))].map((position) => {
      const stake = sum(undecided.filter((line) => line.position === position).map((line) => line.held));
      const bet = t("slip.item", { amount: money(stake), bet: betName(position) });
      const open = guest.choices.find((each) => each.table === table.id && each.position === position);
      const answer = lines.findLast((line) => line.position === position);
      /** @param {"half" | "prison"} choice */
      const option = (choice) => {
        const label = t(`dealer.choose.${choice}`, { amount: money(open?.half ?? 0) });
        const choose = () => room.send("choose", { table: table.id, guest: guest.id, position, choice });
        return button(label, choose, { "aria-label": `${label}: ${guest.label}, ${bet}` });
      };
      return h(
        "li",
        {},
        h("div", { class: "grow" }, guestName(guest), hint(bet)),
        open ? row(option("half"), option("prison")) : h("i", {}, t(`fate.${answer?.fate}`)),
      );
    });
  });
  return h("div", {}, waiting && part(t("dealer.choices"), h("ul", { class: "items asked" }, items)));
}
