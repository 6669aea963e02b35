/** The fields for a game's length. */

import { t } from "../../core/text.js";
import { field, select } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";

/** A number and its unit. @param {Record<string, number | "">} usual The units, each with the number that it starts at. */
export function lengthFields(usual) {
  const count = h("input", { type: "number", inputmode: "numeric", min: 1, required: true });
  const unit = select(Object.keys(usual).map((each) => [each, t(`game.unit.${each}`)]));
  const onchange = () => {
    // This changes what the field shows only until the host has typed in it.
    count.defaultValue = String(usual[unit.value]);
    count.disabled = unit.value === "open";
  };
  onchange();
  return {
    fields: h(
      "div",
      { class: "pair length" },
      field(t("game.length"), count),
      field(t("game.unit"), set(unit, { onchange })),
    ),
    chosen: () => (count.disabled ? {} : { [unit.value]: count.valueAsNumber }),
  };
}
