/** Typing in what guests hold in real chips, for the podium. */

/** @import { Room } from "../../net/room.js" */

import { money } from "../../core/money.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { field, form, hint, pair, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { confirmed, openSheet } from "../../ui/sheet.js";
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
    const amounts = { name: known?.label ?? "", amount: money(known?.worth ?? 0) };
    const question = { title: t("counts.again", amounts), text: t("counts.namesake"), action: t("counts.replace") };
    if (known && room.view.game?.counted.includes(known.id) && !(await confirmed(question))) return;
    await room.send({
      type: "count_chips",
      ...(known ? { guest: known.id } : { name: typed }),
      amount: amountOf(amount),
    });
    name.value = amount.value = "";
    name.focus();
  };
  const names = () => admitted().map(({ label }) => h("option", { value: label }));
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

/** Where real chips are played, the host is first told who has not been counted. @param {Room} room */
export function mayFixStandings({ view: { game, guests, tables } }) {
  if (!game || game.seed || !(game.counted.length || tables.some(({ board }) => board))) return true;
  const missing = guests.filter(({ id, removed, table }) => !removed && !table && !game.counted.includes(id));
  const text = t("counts.missing", { names: missing.map(({ label }) => label).join(", ") });
  return !missing.length || confirmed({ title: t("counts.title"), text, action: t("counts.go-on") });
}
