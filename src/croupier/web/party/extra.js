/** Extra chips, which a guest can keep when a game starts. The host and the cashier give them. */

/** @import { Room } from "../net/room.js" */

import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { amountInput, amountOf } from "../ui/amount-input.js";
import { field, hint, openForm, pair, select } from "../ui/controls.js";

/** An amount to add or to take away, in two fields because a phone's keypad for amounts has no minus sign. */
export function signedAmountFields() {
  const way = select([
    ["", t("host.adjust-add")],
    ["-", t("host.adjust-take")],
  ]);
  const amount = amountInput();
  return {
    element: pair(field(t("host.adjust-way"), way), field(t("party.amount"), amount)),
    chosen: () => way.value + amountOf(amount),
  };
}

/** @param {Room} room @param {string} guest */
export function openExtra(room, guest) {
  const amount = signedAmountFields();
  const held = t("extra.held", { name: room.guest(guest)?.label ?? "", amount: money(room.guest(guest)?.extra ?? 0) });
  const submit = () => room.send({ type: "give_extra", guest, amount: amount.chosen() });
  const control = room.commands.control({ type: "give_extra", guest });
  openForm(
    { title: t("party.column.extra"), action: t("party.save"), submit, control },
    hint(held),
    amount.element,
    hint(t("extra.means")),
  );
}
