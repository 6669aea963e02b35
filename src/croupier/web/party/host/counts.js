/** Typing in what guests hold in real chips, for the podium. */

/** @import { Room } from "../../net/room.js" */
/** @import { GuestView } from "../../protocol.js" */

import { cents, money } from "../../core/money.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { field, form, hint, pair, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { confirmed, openSheet } from "../../ui/sheet.js";
import { present } from "../ranking.js";
import { standingsTable } from "../standings.js";

/** @param {Room} room */
export function openCounts(room) {
  const [name, amount] = [textInput("", { list: "guest-names" }), amountInput()];
  const submit = async () => {
    const typed = name.value.trim();
    const known = present(room.view).find(
      ({ label }) => label.localeCompare(typed, undefined, { sensitivity: "accent" }) === 0,
    );
    if (known && !(await mayReplace(known))) return;
    await room.send({
      type: "count_chips",
      ...(known ? { guest: known.id } : { name: typed }),
      amount: amountOf(amount),
    });
    name.value = amount.value = "";
    name.focus();
  };
  const names = () => present(room.view).map(({ label }) => h("option", { value: label }));
  openSheet(
    { title: t("counts.title") },
    form(
      { action: t("counts.enter"), submit, control: room.commands.control({ type: "count_chips" }) },
      hint(t("counts.means")),
      pair(field(t("dealer.guest-name"), name), field(t("counts.chips"), amount)),
    ),
    rendered(room, () =>
      h("div", { class: "part" }, h("datalist", { id: "guest-names" }, names()), standingsTable(room.view)),
    ),
  );
  name.focus();
}

/** A count replaces a purse, so ask first if the guest was counted before, has played, or has a phone. @param {GuestView} guest */
function mayReplace({ label, worth, net, linked, counted }) {
  if (!counted && !linked && !cents(net)) return true;
  const title = t(counted ? "counts.again" : "counts.has", { name: label, amount: money(worth) });
  return confirmed({ title, text: t("counts.namesake"), action: t("counts.replace") });
}
