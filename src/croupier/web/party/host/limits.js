/** A table's limits, for the host to change. */

/** @import { Room } from "../../net/room.js" */
/** @import { LimitView, TableView } from "../../protocol.js" */

import { t } from "../../core/text.js";
import { amountInput, amountOf, centsOf } from "../../ui/amount-input.js";
import { columns, field, hint, openForm, pair } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @param {Room} room @param {TableView} table */
export async function openLimits(room, table) {
  const house = await room.house(table);
  const lines = house.limits.map(limitLine);
  const chip = amountInput(house.smallest_chip);
  chip.addEventListener("change", () => {
    for (const { minimum } of lines) if (centsOf(minimum) < centsOf(chip)) minimum.value = chip.value;
  });
  const cap = amountInput(house.round_maximum, { required: false, placeholder: t("host.no-cap") });
  const submit = () =>
    room.send({
      type: "set_table",
      table: table.id,
      limits: Object.fromEntries(lines.map(({ kind, typed }) => [kind, typed()])),
      smallest_chip: amountOf(chip),
      round_maximum: amountOf(cap) || "0",
    });
  const head = columns([t("slip.bet"), t("host.minimum"), t("host.maximum")]);
  const rows = lines.map((line) => line.element);
  openForm(
    {
      title: t("host.limits"),
      action: t("party.save"),
      submit,
      control: room.commands.control({ type: "set_table", table: table.id }),
    },
    h("table", { class: "ledger limits-form" }, head, h("tbody", {}, rows)),
    pair(field(t("host.smallest-chip"), chip), field(t("host.round-maximum"), cap)),
    hint(t("host.limits-hint")),
  );
}

/** The fields for one kind of bet's limits. An empty maximum lifts that limit. @param {LimitView} limit */
export function limitLine(limit) {
  const name = t(`kind.${limit.kind}`);
  const minimum = amountInput(limit.minimum, { "aria-label": `${name}: ${t("host.minimum")}` });
  const maximum = amountInput(limit.has_maximum ? limit.maximum : null, {
    required: false,
    placeholder: t("rules.no-maximum"),
    "aria-label": `${name}: ${t("host.maximum")}`,
  });
  const element = h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, minimum), h("td", {}, maximum));
  const typed = () => ({ minimum: amountOf(minimum), maximum: amountOf(maximum) || "none" });
  return { kind: limit.kind, minimum, typed, element };
}
