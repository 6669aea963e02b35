/** After a zero, the dealer may choose half or prison for any guest who asks. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView, PayoutLineView } from "../../protocol.js" */

import { money, sum } from "../../core/money.js";
import { t } from "../../core/text.js";
import { betName } from "../../core/wording.js";
import { commandButton, hint, part, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { guestName } from "../naming.js";

/**
 * An answered line keeps its place, so that another guest's buttons do not slide under the dealer's finger.
 * @param {Seat} seat @param {Seat[]} layouts The seats at all the layouts of its wheel.
 */
export function choices({ room, table }, layouts) {
  if (!layouts.some((each) => room.view.guests.some((guest) => each.here(guest.choices).length))) return null;
  const phonelessFirst = [...room.view.guests].sort((a, b) => Number(a.linked) - Number(b.linked));
  const items = layouts.flatMap((layout) => {
    const payouts = new Map(layout.payouts.map(({ guest, lines }) => [guest, lines]));
    return phonelessFirst.flatMap((guest) => {
      const lines = payouts.get(guest.id) ?? [];
      const asked = new Set(lines.filter((line) => line.fate === "undecided").map((line) => line.position));
      return [...asked].map((position) => {
        const there = lines.filter((line) => line.position === position);
        return question(layout, guest, there);
      });
    });
  });
  const forAll = /** @type {const} */ (["half", "prison"]).map((choice) =>
    commandButton(
      room,
      t(`dealer.all.${choice}`),
      { type: "choose_for_all", table: table.id, round: table.round, choice },
      { warning: t("dealer.all-warning") },
    ),
  );
  return part(t("dealer.choices"), h("ul", { class: "items asked" }, items), items.length > 1 && row(forAll));
}

/** @param {Seat} seat @param {GuestView} guest @param {PayoutLineView[]} lines The guest's, on one even chance. */
function question(seat, guest, lines) {
  const { room, table } = seat;
  const { position, fate } = lines[lines.length - 1];
  const stake = sum(lines.filter((line) => line.fate === "undecided").map((line) => line.held));
  const bet = t("slip.item", { amount: money(stake), bet: betName(position) });
  const open = seat.here(guest.choices).find((each) => each.position === position);
  /** @param {"half" | "prison"} choice */
  const option = (choice) => {
    const label = t(`dealer.choose.${choice}`, { amount: money(open?.half ?? 0) });
    const attributes = { "aria-label": `${label}: ${guest.label}, ${bet}` };
    return commandButton(
      room,
      label,
      { type: "choose", table: table.id, round: table.round, guest: guest.id, position, choice },
      { attributes },
    );
  };
  return h(
    "li",
    {},
    h("div", { class: "grow" }, guestName(guest), hint(bet)),
    open ? row(option("half"), option("prison")) : h("i", {}, t(`fate.${fate}`)),
  );
}
