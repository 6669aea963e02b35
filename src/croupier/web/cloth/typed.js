/** The box for a bet in words, such as "10 on red; 9 on voisins". */

/** @import { Answer } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/text.js";
import { heard, repeatBack } from "./hand.js";

/** It fires `placed` when its bet stands. A refused bet stays in the box, to be put right. @param {Seat} seat */
export function typedBet(seat) {
  const input = h("input", {
    type: "text",
    "aria-label": t("typed.label"),
    placeholder: t("typed.example"),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "send",
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const slip = input.value;
    /** @param {Answer} answer */
    const accepted = (answer) => {
      if (input.value === slip) input.value = "";
      form.dispatchEvent(new Event("placed"));
      repeatBack(seat, answer);
    };
    await heard(seat, seat.bet(slip), accepted, { typed: true });
    form.ariaBusy = null;
  }
  const button = h(
    "button",
    { type: "submit", "aria-label": t("typed.place"), title: t("typed.place") },
    icon("check"),
  );
  const form = h("form", { class: "typed", onsubmit }, input, button);
  return form;
}
