/** What the host can do about one guest. */

/** @import { Room } from "../../net/room.js" */

import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { button, commandButton, field, hint, openForm, row, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { closeSheets, confirmed, openSheet } from "../../ui/sheet.js";
import { openExtra, signedAmountFields } from "../extra.js";
import { cashDesk } from "../guest/cash-desk.js";
import { openRename } from "../guest/seat.js";
import { historyButton } from "../record.js";
import { admitButton } from "../requests.js";
import { openCards } from "./cards.js";
import { issueLink } from "./links.js";
import { openTeamChoice } from "./teams.js";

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
    warning: t(room.view.game?.final ? "host.remove-winner" : "host.remove-warning", { name }),
    done: closeSheets,
    attributes: { class: "button danger" },
  };
  openSheet(
    { title: name },
    rendered(room, () => h("div", {}, admission(room, guest), cashDesk(room, guest))),
    h(
      "div",
      { class: "pair part" },
      button(t("host.top-up"), () => openTopUp(room, guest)),
      button(t("host.adjust"), () => openAdjustment(room, guest)),
      button(t("party.column.extra"), () => openExtra(room, guest)),
      button(t("party.column.team"), () => openTeamChoice(room, guest)),
      historyButton(room, guest),
      button(t("seat.rename"), () => openRename(room, guest)),
      button(t("host.move"), move, room.commands.control({ type: "issue_link", role: "guest", guest })),
      room.guest(guest)?.card === "unclaimed" &&
        commandButton(
          room,
          t("cards.renew"),
          { type: "renew_card", guest },
          {
            warning: t("cards.renew-warning"),
            done: () => openCards(room, (card) => "guest" in card && card.guest === guest),
          },
        ),
      commandButton(room, t("host.remove"), { type: "remove_guest", guest }, removal),
    ),
  );
}

/** @param {Room} room @param {string} id */
function admission(room, id) {
  const guest = room.guest(id);
  const admissible = !room.view.game?.over && (guest?.unplaced === "waiting" || guest?.unplaced === "left_out");
  return admissible && row(hint(t("admit.means")), admitButton(room, guest));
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
  const [amount, reason] = [signedAmountFields(), textInput()];
  const submit = () => room.send({ type: "adjust", guest, amount: amount.chosen(), reason: reason.value });
  openForm(
    {
      title: t("host.adjust"),
      action: t("host.adjust-action"),
      submit,
      control: room.commands.control({ type: "adjust", guest }),
    },
    amount.element,
    field(t("host.reason"), reason),
    hint(t("host.adjust-hint")),
  );
}
