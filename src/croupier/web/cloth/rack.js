/** The chips to bet with: the guest's colour, if they hold one, and the value chips. */

/** @import { Chip, Seat } from "../player/seat.js" */

import { fill, h, set, write } from "../core/dom.js";
import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { denominations } from "../player/denominations.js";
import { chipIcon, colourLook, faceValue, valueLook } from "./chip.js";

let racks = 0;

/** @param {Seat} seat */
export function chipRack(seat) {
  const name = `rack-${racks++}`;
  const element = h("div", { class: "rack", role: "radiogroup", "aria-label": t("rack.label") });
  const count = h("span", { class: "rack-count", "aria-hidden": true });
  /** @type {{ chip: Chip, input: HTMLInputElement }[]} */
  let options = [];
  let drawn = "?";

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

  seat.follow(() => {
    const { rack, chip: picked, house, guest } = seat;
    const marker = `${rack?.colour} ${rack?.value}`;
    if (marker !== drawn) {
      drawn = marker;
      options = [];
      fill(
        element,
        rack && option({ chips: "colour", value: cents(rack.value) }, colourLook(rack.colour)),
        denominations(house).map((value) => option({ chips: "value", value }, valueLook(house, value))),
      );
    }
    for (const { chip, input } of options) {
      input.checked = chip.chips === picked.chips && chip.value === picked.value;
      const held = chip.chips === "colour" ? (rack?.count ?? 0) * chip.value : sum([guest?.purse ?? 0]);
      set(input, { "data-short": held < chip.value });
    }
    if (!rack) return;
    write(count, String(rack.count));
    const values = { colour: t(`colour.${rack.colour}`), amount: money(rack.value), count: rack.count };
    set(options[0].input, { "aria-label": t("rack.colour", values) });
  });
  return element;
}
