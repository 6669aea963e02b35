/** The queue of guests who have asked for chips: on the host's desk, and as the whole of a cashier's screen. */

/** @import { Room } from "../net/room.js" */
/** @import { GuestView } from "../protocol.js" */

import { money } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { amountInput, amountOf } from "../ui/amount-input.js";
import { stayAwake } from "../ui/awake.js";
import { button, commandButton, field, hint, pair, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { announce, toast } from "../ui/toast.js";
import { keepSetting, setting } from "./address.js";
import { guestName, isFound } from "./naming.js";

const ANSWERED_STAYS = 1500;

/** The longest waiting comes first. @param {Room} room */
export function waiting({ view }) {
  return view.guests.filter((guest) => guest.asked_at).sort((a, b) => (a.asked_at ?? 0) - (b.asked_at ?? 0));
}

/** The queue, and the field for the amount that each guest is given. @param {Room} room @param {() => string} [sought] */
export function requests(room, sought = () => "") {
  const amount = amountInput(room.view.settings.opening_purse, { oninput: () => keepSetting("gives", amount.value) });
  amount.value = setting("gives") || amount.value;
  room.when(
    () => room.view.settings.opening_purse,
    (purse) => {
      amount.value = setting("gives") || amountInput(purse).value;
    },
  );
  /** An answered request keeps its row for a moment, so that the next does not slide under the finger. */
  let rows = waiting(room);
  let tidying = 0;
  room.when(
    () => waiting(room).map(({ id }) => id),
    () => {
      rows = [...rows, ...waiting(room).filter(({ id }) => !rows.some((each) => each.id === id))];
      clearTimeout(tidying);
      tidying = setTimeout(() => {
        rows = waiting(room);
        room.emit("change");
      }, ANSWERED_STAYS);
    },
  );
  /** @param {GuestView} guest */
  const entry = (guest) => {
    const order = /** @type {const} */ ({ type: "grant_chips", guest: guest.id });
    const give = async () => {
      await room.send({ ...order, amount: amountOf(amount) });
      if (room.view.you.role === "cashier") toast(t("requests.given", { name: guest.label }));
    };
    const facts = `${t("tv.has", { amount: money(guest.worth) })} · ${plural("requests.top-ups", guest.top_ups ?? 0)}`;
    const refusing = { attributes: { "aria-label": `${t("requests.decline")}: ${guest.label}` } };
    return h(
      "li",
      { "data-key": guest.id, "data-answered": !guest.asked_at },
      h("div", { class: "grow" }, guestName(guest), hint(facts)),
      commandButton(room, t("requests.decline"), { type: "decline_chips", guest: guest.id }, refusing),
      button(t("host.give"), give, {
        class: "button primary",
        "aria-label": `${t("host.give")}: ${guest.label}`,
        ...room.commands.control(order),
      }),
    );
  };
  const list = rendered(room, () => {
    const found = rows.map((guest) => room.guest(guest.id) ?? guest).filter((guest) => isFound(guest, sought()));
    const unseen = rows.length - found.length;
    return h(
      "ul",
      { class: "items requests" },
      found.map(entry),
      !rows.length && h("li", {}, hint(t("requests.none"))),
      unseen > 0 && h("li", {}, hint(plural("requests.unseen", unseen))),
    );
  });
  room.when(
    () => waiting(room).length,
    (count) => announce(plural("requests.waiting", count)),
  );
  return { amount: field(t("requests.amount"), amount), list };
}

/** A search box. Typing in it renders the screen again. @param {Room} room */
export function searchInput(room) {
  return textInput("", { type: "search", required: false, oninput: () => room.emit("change") });
}

/** @param {HTMLElement} root @param {Room} room */
export function showCashier(root, room) {
  const search = searchInput(room);
  const { amount, list } = requests(room, () => search.value);
  const fields = h("div", { class: "form" }, pair(amount, field(t("party.search"), search)));
  const card = h("section", { class: "card" }, h("h2", {}, t("requests.title")), fields, list);
  fill(root, h("div", { class: "hall narrow baize" }, h("h1", {}, t("front.as-cashier")), card));
  stayAwake(room.signal);
}
