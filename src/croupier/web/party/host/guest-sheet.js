/** What the host can do about one guest. */

/** @import { Room } from "../../core/room.js" */

import { amountInput, amountOf } from "../../core/amount-input.js";
import { button, field, hint, openForm, pair, select, textInput, warningButton } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { confirmed, openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { following } from "../following.js";
import { cashDesk } from "../guest/cash-desk.js";
import { issueLink } from "./links.js";

/**
 * @param {Room} room
 * @param {string} guest
 */
export function openGuestSheet(room, guest) {
  const name = room.guest(guest)?.label ?? "";
  const move = async () => {
    const question = { title: t("host.move"), text: t("host.move-warning", { name }), action: t("host.move") };
    if (!room.guest(guest)?.linked || (await confirmed(question))) await issueLink(room, "guest", guest);
  };
  const remove = async () => {
    await room.send("remove_guest", { guest });
    sheet.close();
  };
  const sheet = openSheet(
    { title: name },
    following(room, h("div"), () => cashDesk(room, guest)),
    h(
      "div",
      { class: "pair part" },
      button(t("host.top-up"), () => openTopUp(room, guest)),
      button(t("host.adjust"), () => openAdjustment(room, guest)),
      button(t("host.move"), move),
      warningButton(t("host.remove"), t("host.remove-warning", { name }), remove, { class: "button danger" }),
    ),
  );
}

/**
 * @param {Room} room
 * @param {string} guest
 */
function openTopUp(room, guest) {
  const amount = amountInput(room.view.settings.opening_purse);
  const submit = () => room.send("top_up", { guest, amount: amountOf(amount) });
  openForm(
    { title: t("host.top-up"), action: t("host.give"), submit },
    field(t("party.amount"), amount),
    hint(t("host.top-up-hint")),
  );
}

/**
 * @param {Room} room
 * @param {string} guest
 */
function openAdjustment(room, guest) {
  // A phone's keypad for amounts has no minus sign.
  const way = select([
    ["", t("host.adjust-add")],
    ["-", t("host.adjust-take")],
  ]);
  const [amount, reason] = [amountInput(), textInput()];
  const submit = () => room.send("adjust", { guest, amount: way.value + amountOf(amount), reason: reason.value });
  openForm(
    { title: t("host.adjust"), action: t("host.adjust-action"), submit },
    pair(field(t("host.adjust-way"), way), field(t("party.amount"), amount)),
    field(t("host.reason"), reason),
    hint(t("host.adjust-hint")),
  );
}
