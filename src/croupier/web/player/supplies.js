/** Getting chips: colour from the dealer, and more play money when the purse is empty. */

/** @import { Seat } from "../core/seat.js" */

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { newId, request } from "../core/http.js";
import { roundButton } from "../core/icons.js";
import { cents } from "../core/money.js";
import { tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";

/** @param {Seat} seat */
export function colourButton({ house, room }) {
  const open = async () => (await import("../party/index.js")).openChipsSheet(room);
  return house.chips === "colour" && roundButton("plus", t("rack.buy"), open);
}

/** Whoever opened the room holds the host's token too, and can help themselves. @param {Seat} seat */
export function topUp({ room, guestId }) {
  const body = { id: newId(), type: "top_up", guest: guestId };
  return request(`${room.path}/commands`, { token: tokensOf(room.id).host, body });
}

/** Whether the guest has too little for any bet. @param {Pick<Seat, "house" | "guest" | "prison">} seat */
export function isBroke({ house, guest, prison }) {
  return !prison.length && house.limits.every((limit) => cents(guest?.worth ?? 0) < cents(limit.minimum));
}

/** @param {Seat} seat */
export function refill(seat) {
  const hosting = tokensOf(seat.room.id).host;
  const element = h(
    "div",
    { class: "refill" },
    h("p", {}, t(hosting ? "refill.empty" : "refill.ask")),
    hosting && button(t("refill.action"), () => topUp(seat), { class: "button primary" }),
  );
  seat.follow(() => {
    element.hidden = !seat.open || !isBroke(seat);
  });
  return element;
}
