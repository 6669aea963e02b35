/** A table's limits, for the host to change. */

/** @import { Room } from "../../core/room.js" */
/** @import { TableView } from "../../protocol.js" */

import { h } from "../../core/dom.js";
import { cents, plain } from "../../core/money.js";
import { openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf, field, form, hint } from "../controls.js";

const ENDS = /** @type {const} */ (["minimum", "maximum"]);

/**
 * @param {Room} room
 * @param {TableView} table
 */
export async function openLimits(room, table) {
  const house = await room.house(table);
  const kinds = house.limits.map((limit) => {
    const name = t(`kind.${limit.kind}`);
    const inputs = ENDS.map((end) => amountInput(plain(limit[end]), { "aria-label": `${name}: ${t(`host.${end}`)}` }));
    return { kind: limit.kind, name, inputs };
  });
  const chip = amountInput(plain(house.smallest_chip));
  chip.addEventListener("change", () => {
    for (const [minimum] of kinds.map(({ inputs }) => inputs))
      if (cents(amountOf(minimum)) < cents(amountOf(chip))) minimum.value = chip.value;
  });
  const cap = amountInput(house.round_maximum ? plain(house.round_maximum) : "", {
    required: false,
    placeholder: t("host.no-cap"),
  });
  const save = async () => {
    const limits = kinds.map(({ kind, inputs }) => [
      kind,
      { minimum: amountOf(inputs[0]), maximum: amountOf(inputs[1]) },
    ]);
    await room.send("set_table", {
      table: table.id,
      limits: Object.fromEntries(limits),
      smallest_chip: amountOf(chip),
      round_maximum: amountOf(cap) || "0",
    });
    sheet.close();
  };
  const headings = ["bet", ...ENDS].map((column) => h("th", { scope: "col" }, t(`host.${column}`)));
  const rows = kinds.map(({ name, inputs }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      inputs.map((input) => h("td", {}, input)),
    ),
  );
  const sheet = openSheet(
    { title: t("host.limits") },
    form(
      t("party.save"),
      save,
      h("table", { class: "ledger limits-form" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
      h("div", { class: "pair" }, field(t("host.smallest-chip"), chip), field(t("host.round-maximum"), cap)),
      hint(t("host.limits-hint")),
    ),
  );
}
