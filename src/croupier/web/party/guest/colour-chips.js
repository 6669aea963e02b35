/** Buying colour chips: which colour, what one chip is worth, and how many. */

/** @import { Room } from "../../net/room.js" */

import { chipIcon, colourLook } from "../../cloth/chip.js";
import { cents, money } from "../../core/money.js";
import { t } from "../../core/text.js";
import { sound } from "../../sound/sound.js";
import { amountInput, amountOf, centsOf } from "../../ui/amount-input.js";
import { field, hint, openForm, pair } from "../../ui/controls.js";
import { h, write } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";

const USUAL_COUNT = 40;

/**
 * @param {Room} room
 * @param {string | null} [id] The guest's, if it is the dealer or the host who asks.
 */
export async function openChipsSheet(room, id = room.view.you.guest) {
  const guest = room.guest(id);
  const table = room.table(guest?.table);
  if (!guest || !table) return;
  const { rack } = guest;
  const colours = rack ? [rack.colour] : table.free_colours;
  if (!colours.length) return toast(t("refusal.colours_gone"));
  const house = await room.house(table);
  const { minimum = "1", maximum = "1", has_maximum } = house.limits.find((limit) => limit.kind === "straight") ?? {};

  const swatches = colours.map((colour, index) =>
    h("input", { type: "radio", name: "colour", value: colour, checked: !index }),
  );
  const value = amountInput(rack?.value ?? minimum, { readonly: Boolean(rack) });
  const affordable = Math.floor(cents(guest.purse) / centsOf(value));
  const count = h("input", {
    type: "number",
    min: 1,
    max: house.set_size,
    required: true,
    value: Math.max(1, Math.min(USUAL_COUNT, affordable)),
  });
  const cost = h("output");
  const reckon = () => {
    const total = centsOf(value) * count.valueAsNumber;
    write(cost, total > 0 ? t("chips.cost", { amount: money(total), purse: money(guest.purse) }) : "");
  };
  const kind = /** @type {const} */ ({ type: "buy_chips", table: table.id, guest: id });
  const submit = async () => {
    const colour = colours[swatches.findIndex((each) => each.checked)];
    const order = { colour, value: amountOf(value), count: count.valueAsNumber };
    await room.send({ ...kind, ...order });
    sound.pay(0.3);
  };
  const picker = h(
    "fieldset",
    { class: "swatches" },
    h("legend", {}, t("chips.colour")),
    colours.map((colour, index) =>
      h("label", {}, swatches[index], chipIcon(colourLook(colour)), t(`colour.${colour}`)),
    ),
  );
  const sheet = openForm(
    { title: t("chips.buy"), action: t("chips.pay"), submit, control: room.commands.control(kind) },
    picker,
    pair(field(t("chips.value"), value), field(t("chips.count"), count)),
    hint(
      rack
        ? t("chips.one-value")
        : t(has_maximum ? "chips.range" : "chips.range-open", { minimum: money(minimum), maximum: money(maximum) }),
    ),
    cost,
  );
  sheet.body.addEventListener("input", reckon);
  reckon();
}
