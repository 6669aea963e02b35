/** The chips to bet with: the guest's colour, if they hold one, and the value chips. */

/** @import { Chip, Seat } from "../core/seat.js" */

import { denominations } from "../core/denominations.js";
import { fill, h, set, write } from "../core/dom.js";
import { cents, money } from "../core/money.js";
import { t } from "../core/text.js";
import { chipIcon, colourLook, faceValue, valueLook } from "./chip.js";

let racks = 0;

/** @param {Seat} seat */
export function chipRack(seat) {
  const name = `rack-${racks++}`;
  const element = h("div", { class: "rack", role: "radiogroup", "aria-label": t("rack.label") });
  const count = h("span", { class: "rack-count", "aria-hidden": true });
  /** @type {{ chip: Chip, input: HTMLInputElement }[]} */
  let options = [];

  /** @param {Chip} chip @param {string} look */
  function option(chip, look) {
    const label = t("rack.value", { amount: money(chip.value) });
    const onchange = () => {
      seat.chip = chip;
    };
    const input = h("input", { type: "radio", name, "aria-label": label, onchange });
    options.push({ chip, input });
    const face = chipIcon(look, faceValue(chip.value));
    return h("label", { "data-chips": chip.chips }, input, face, chip.chips === "colour" && count);
  }

  function stock() {
    const { rack, house } = seat;
    options = [];
    fill(
      element,
      rack && option({ chips: "colour", value: cents(rack.value) }, colourLook(rack.colour)),
      denominations(house).map((value) => option({ chips: "value", value }, valueLook(house, value))),
    );
  }

  seat.watch(() => [seat.rack?.colour, seat.rack?.value], stock);
  seat.follow(() => {
    const { rack, chip: picked } = seat;
    for (const { chip, input } of options) {
      input.checked = chip.chips === picked.chips && chip.value === picked.value;
      set(input, { "data-short": seat.inHand(chip.chips) < chip.value });
    }
    if (!rack) return;
    write(count, String(rack.count));
    const values = { colour: t(`colour.${rack.colour}`), amount: money(rack.value), count: rack.count };
    set(options[0].input, { "aria-label": t("rack.colour", values) });
  });
  return element;
}
