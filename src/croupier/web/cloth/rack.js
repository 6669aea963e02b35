/** The chips to bet with: the guest's colour, if they hold one, and the value chips. */

/** @import { Chip, Seat } from "../net/seat.js" */

import { cents, money } from "../core/money.js";
import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { chipIcon, colourLook, faceValue, valueLook } from "./chip.js";

let racks = 0;

/** @param {Seat} seat */
export function chipRack(seat) {
  const name = `rack-${racks++}`;

  /** @param {Chip} chip @param {string} look @param {string} label @param {number} [count] */
  function option(chip, look, label, count) {
    const onchange = () => {
      seat.chip = chip;
    };
    const checked = chip.chips === seat.chip.chips && chip.value === seat.chip.value;
    return h(
      "label",
      { "data-chips": chip.chips, "data-key": `${chip.chips} ${chip.value}` },
      h("input", { type: "radio", name, "aria-label": label, checked, "data-short": isShort(chip), onchange }),
      chipIcon(look, faceValue(chip.value)),
      count !== undefined && h("span", { class: "rack-count", "aria-hidden": true }, count),
    );
  }

  /** @param {Chip} chip */
  const isShort = ({ chips, value }) => seat.inHand(chips) < value;
  /** @type {Chip[]} */
  const values = seat.house.denominations.map(cents).map((value) => ({ chips: "value", value }));

  function render() {
    const { rack, house } = seat;
    const held = rack && { colour: t(`colour.${rack.colour}`), amount: money(rack.value), count: rack.count };
    return h(
      "div",
      { class: "rack", role: "radiogroup", "aria-label": t("rack.label") },
      held &&
        option(
          { chips: "colour", value: cents(rack.value) },
          colourLook(rack.colour),
          t("rack.colour", held),
          rack.count,
        ),
      values.map((chip) => option(chip, valueLook(house, chip.value), t("rack.value", { amount: money(chip.value) }))),
    );
  }

  return rendered(seat, render, () => [seat.rack, seat.chip, values.map(isShort), !seat.inHand("colour")]);
}
