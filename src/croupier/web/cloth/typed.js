/** The box for a bet in words, such as "10 on red; 9 on voisins". */

/** @import { Seat } from "../net/seat.js" */

import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { placeTyped } from "./hand.js";

/** A refused bet stays in the box, to be put right. @param {Seat} seat @param {() => void} [accepted] */
export function typedBet(seat, accepted) {
  const input = h("input", {
    type: "text",
    "aria-label": t("typed.label"),
    placeholder: t("typed.example"),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "send",
  });

  let placing = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (placing) return;
    placing = true;
    const slip = input.value;
    await placeTyped(seat, slip, () => {
      if (input.value === slip) input.value = "";
      accepted?.();
    });
    placing = false;
  }
  const button = h(
    "button",
    {
      type: "submit",
      "aria-label": t("typed.place"),
      title: t("typed.place"),
      ...seat.control("bet"),
      "data-repeats": false,
    },
    icon("check"),
  );
  const form = h("form", { class: "typed", onsubmit }, input, button);
  return form;
}
