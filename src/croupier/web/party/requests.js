/** The two queues that the host and the cashier answer: guests who ask for chips, and latecomers who wait to be admitted. */

/** @import { Room } from "../net/room.js" */
/** @import { GuestView } from "../protocol.js" */

import { money } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { amountInput, amountOf } from "../ui/amount-input.js";
import { button, commandButton, field, hint, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { framed, rendered } from "../ui/render.js";
import { announce, toast } from "../ui/toast.js";
import { keepSetting, setting } from "./address.js";
import { guestName, isFound } from "./naming.js";
import { present } from "./ranking.js";

/** Milliseconds for which an answered guest keeps their row. */
const ANSWERED_STAYS = 1500;

/** The longest waiting comes first. @param {Room} room */
export function askingForChips({ view }) {
  return view.guests.filter((guest) => guest.asked_at).sort((a, b) => (a.asked_at ?? 0) - (b.asked_at ?? 0));
}

/** The queue for chips, and the field for the amount that each guest is given. @param {Room} room @param {() => string} [sought] */
export function requests(room, sought = () => "") {
  const amount = amountInput(room.view.settings.opening_purse, { oninput: () => keepSetting("gives", amount.value) });
  amount.value = setting("gives") || amount.value;
  room.when(
    () => room.view.settings.opening_purse,
    (purse) => {
      amount.value = setting("gives") || amountInput(purse).value;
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
  const rows = steady(room, () => askingForChips(room), "requests.waiting");
  const list = rendered(room, () =>
    h(
      "ul",
      { class: "items requests" },
      searched(rows(), sought(), entry),
      !rows().length && h("li", {}, hint(t("requests.none"))),
    ),
  );
  return { amount: field(t("requests.amount"), amount), list };
}

/** The card of latecomers. It is hidden while there are none. @param {Room} room @param {() => string} [sought] */
export function admissions(room, sought = () => "") {
  const rows = steady(room, () => present(room.view).filter(({ unplaced }) => unplaced === "waiting"), "admit.waiting");
  /** @param {GuestView} guest */
  const entry = (guest) =>
    h(
      "li",
      { "data-key": guest.id, "data-answered": guest.unplaced !== "waiting" || guest.removed },
      // The server adds a number to the label of a guest whose name was taken.
      h("div", { class: "grow" }, guestName(guest), guest.label !== guest.name && hint(t("admit.namesake"))),
      admitButton(room, guest),
    );
  const list = rendered(room, () => h("ul", { class: "items admissions" }, searched(rows(), sought(), entry)));
  const card = h("section", { class: "card desk-queue" }, h("h2", {}, t("admit.title")), hint(t("admit.means")), list);
  return framed(room, card, () => ({ hidden: !rows().length }));
}

/** @param {Room} room @param {GuestView} guest */
export function admitButton(room, { id, label }) {
  const attributes = { class: "button primary", "aria-label": `${t("admit.action")}: ${label}` };
  return commandButton(room, t("admit.action"), { type: "admit", guest: id }, { attributes });
}

/** A search box. Typing in it renders the screen again. @param {Room} room */
export function searchInput(room) {
  return textInput("", { type: "search", required: false, oninput: () => room.emit("change") });
}

/**
 * A queue in which an answered guest keeps their row for a moment, so that the next does not slide under the finger.
 * @param {Room} room @param {() => GuestView[]} waiting @param {string} key Tells a screen reader how many wait.
 */
function steady(room, waiting, key) {
  const ids = () => waiting().map(({ id }) => id);
  let rows = ids();
  let tidying = 0;
  room.when(ids, (now) => {
    rows = [...new Set([...rows, ...now])];
    announce(plural(key, now.length));
    clearTimeout(tidying);
    tidying = setTimeout(() => {
      rows = ids();
      room.emit("change");
    }, ANSWERED_STAYS);
  });
  return () => rows.flatMap((id) => room.guest(id) ?? []);
}

/** The rows that a search finds, and a line for those that it hides. @param {GuestView[]} guests @param {string} sought @param {(guest: GuestView) => HTMLElement} entry */
function searched(guests, sought, entry) {
  const found = guests.filter((guest) => isFound(guest, sought));
  const unseen = guests.length - found.length;
  return [...found.map(entry), unseen > 0 && h("li", {}, hint(plural("requests.unseen", unseen)))];
}
