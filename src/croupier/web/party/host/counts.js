/** Typing in what guests hold in real chips, for the podium. */

/** @import { Room } from "../../core/room.js" */

import { amountInput, amountOf } from "../../core/amount-input.js";
import { field, form, hint, pair, textInput } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { drawn } from "../../core/draw.js";
import { openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { standingsTable } from "../standings.js";

/** @param {Room} room */
export function openCounts(room) {
  const [name, amount] = [textInput("", { list: "guest-names" }), amountInput()];
  const admitted = () => room.view.guests.filter((guest) => !guest.removed);
  const submit = async () => {
    const typed = name.value.trim();
    const known = admitted().find(
      ({ label }) => label.localeCompare(typed, undefined, { sensitivity: "accent" }) === 0,
    );
    const guest = known?.id ?? (await room.send({ type: "seat_guest", name: typed })).guest ?? "";
    await room.send({ type: "count_chips", guest, amount: amountOf(amount) });
    name.value = amount.value = "";
    name.focus();
  };
  const names = () => admitted().map(({ label }) => h("option", { value: label }));
  openSheet(
    { title: t("counts.title") },
    form(
      { action: t("counts.enter"), submit },
      hint(t("counts.means")),
      pair(field(t("dealer.guest-name"), name), field(t("counts.chips"), amount)),
    ),
    drawn(room, () =>
      h("div", { class: "part" }, h("datalist", { id: "guest-names" }, names()), standingsTable(room.view)),
    ),
  );
  name.focus();
}
