/** What the host can do about one guest. */

/** @import { Room } from "../../net/room.js" */

import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { button, commandButton, field, hint, openForm, pair, select, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { closeSheets, confirmed, openSheet } from "../../ui/sheet.js";
import { cashDesk } from "../guest/cash-desk.js";
import { openRename } from "../guest/seat.js";
import { historyButton } from "../record.js";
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
  const removal = {
    warning: t("host.remove-warning", { name }),
    done: closeSheets,
    attributes: { class: "button danger" },
  };
  openSheet(
    { title: name },
    rendered(room, () => h("div", {}, cashDesk(room, guest))),
    h(
      "div",
      { class: "pair part" },
      button(t("host.top-up"), () => openTopUp(room, guest)),
      button(t("host.adjust"), () => openAdjustment(room, guest)),
      historyButton(room, guest),
      button(t("seat.rename"), () => openRename(room, guest)),
      button(t("host.move"), move, room.commands.control({ type: "issue_link", role: "guest", guest })),
      commandButton(room, t("host.remove"), { type: "remove_guest", guest }, removal),
    ),
  );
}

/**
 * @param {Room} room
 * @param {string} [guest] With none, everybody.
 */
export function openTopUp(room, guest) {
  const amount = amountInput(room.view.settings.opening_purse);
  const kind = guest ? /** @type {const} */ ({ type: "top_up", guest }) : /** @type {const} */ ({ type: "top_up_all" });
  const submit = () => room.send({ ...kind, amount: amountOf(amount) });
  openForm(
    {
      title: t(guest ? "host.top-up" : "host.top-up-all"),
      action: t("host.give"),
      submit,
      control: room.commands.control(kind),
    },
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
  const submit = () => room.send({ type: "adjust", guest, amount: way.value + amountOf(amount), reason: reason.value });
  openForm(
    {
      title: t("host.adjust"),
      action: t("host.adjust-action"),
      submit,
      control: room.commands.control({ type: "adjust", guest }),
    },
    pair(field(t("host.adjust-way"), way), field(t("party.amount"), amount)),
    field(t("host.reason"), reason),
    hint(t("host.adjust-hint")),
  );
}
