/** Getting chips: colour from the dealer, and more play money when the purse is empty. */

/** @import { Seat } from "../net/seat.js" */

import { cents } from "../core/money.js";
import { tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { complain, toast } from "../ui/toast.js";
import { party } from "./company.js";

/** @param {Seat} seat */
export function colourButton({ house, room }) {
  const open = () =>
    party()
      .then(({ openChipsSheet }) => openChipsSheet(room))
      .catch(complain);
  return house.chips === "colour" && roundButton("plus", t("rack.buy"), open);
}

/** Whoever opened the room holds the host's token too, and can help themselves. @param {Seat} seat */
export function refillButton({ room, guestId }, look = "button") {
  const order = /** @type {const} */ ({ type: "top_up", guest: guestId ?? "" });
  const send = () => room.send(order, { token: tokensOf(room.id).host });
  return button(t("refill.action"), send, { class: look, ...room.commands.control(order) });
}

/** Whether the guest has too little for any bet. @param {Pick<Seat, "house" | "guest" | "prison">} seat */
export function isBroke({ house, guest, prison }) {
  return !prison.length && house.limits.every((limit) => cents(guest?.worth ?? 0) < cents(limit.minimum));
}

/** Any other guest asks. @param {Seat} seat */
export function askButton({ room, guest }, look = "button") {
  const order = /** @type {const} */ ({ type: "ask_for_chips" });
  const ask = async () => {
    await room.send(order);
    toast(t("refill.asked"));
  };
  return button(t("refill.ask"), ask, {
    class: look,
    hidden: Boolean(guest?.asked_at),
    ...room.commands.control(order),
  });
}

/** @param {Seat} seat */
export function refill(seat) {
  const offer = tokensOf(seat.room.id).host ? refillButton : askButton;
  return rendered(seat, () =>
    h(
      "div",
      { class: "refill", hidden: !seat.open || !isBroke(seat) },
      h("p", {}, t(seat.guest?.asked_at ? "refill.asked" : "refill.empty")),
      offer(seat, "button primary"),
    ),
  );
}
