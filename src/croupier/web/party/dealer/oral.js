/** Oral bets: the dealer picks a guest, and then has that guest's chips in hand. */

/** @import { Seat } from "../../core/seat.js" */
/** @import { GuestView } from "../../protocol.js" */

import { enableBetting } from "../../cloth/betting.js";
import { Cloth } from "../../cloth/cloth.js";
import { racetrack } from "../../cloth/racetrack.js";
import { chipRack } from "../../cloth/rack.js";
import { typedBet } from "../../cloth/typed.js";
import { button } from "../../core/controls.js";
import { h, write } from "../../core/dom.js";
import { roundButton } from "../../core/icons.js";
import { money } from "../../core/money.js";
import { openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { following, redraw } from "../following.js";
import { cashDesk } from "../guest/cash-desk.js";
import { openSeating } from "./seating.js";

/**
 * @param {Seat} seat
 * @param {HTMLElement} back The button that returns to the calls.
 */
export function oralBets(seat, back) {
  const { room } = seat;
  const cloth = new Cloth(seat);
  const rack = chipRack(seat);
  cloth.rack = rack;
  enableBetting(cloth);

  const spoken = h("div", { class: "oral-calls" }, racetrack(cloth), typedBet(seat));
  const shelf = h("div", { class: "oral-shelf" }, spoken);
  const openCalls = () => {
    const sheet = openSheet({ title: t("dealer.call-bet"), wide: true }, spoken);
    sheet.signal.addEventListener("abort", () => shelf.append(spoken));
  };
  const openDesk = () => {
    const { id = "", label = "" } = seat.guest ?? {};
    openSheet(
      { title: label },
      following(room, h("div"), () => cashDesk(room, id)),
    );
  };
  const commands = ["undo", "clear", "rebet", ...(seat.table.pace === "on-demand" ? ["spin"] : [])];
  const actions = h(
    "div",
    { class: "dealer-bar oral-actions" },
    commands.map((command) => button(t(`action.${command}`), () => seat.send(command))),
    button(t("dealer.call-bet"), openCalls, { class: "button when-small" }),
  );
  const purse = button("", openDesk, { class: "button oral-purse" });
  const hand = h("div", { class: "oral-hand" }, rack, actions);
  const prompt = h("p", { class: "oral-prompt" }, t("dealer.pick-first"));

  seat.follow(() => {
    const { guest } = seat;
    if (guest?.removed) return void pick(seat, null);
    hand.hidden = purse.hidden = spoken.hidden = !guest;
    prompt.hidden = Boolean(guest);
    cloth.inert = !guest;
    write(purse, t("dealer.purse", { amount: money(guest?.purse ?? 0) }));
  });
  const newcomer = roundButton("plus", t("dealer.seat-guest"), () =>
    openSeating(room, seat.table.id, (id) => pick(seat, id)),
  );
  return h(
    "section",
    { class: "dealer-bets", "aria-label": t("dealer.oral") },
    h("div", { class: "dealer-bar" }, back, guestPicker(seat), newcomer, purse),
    h("div", { class: "oral-cloth" }, cloth),
    shelf,
    h("div", { class: "oral-foot" }, hand, prompt),
  );
}

/** Guests with no phone come first: they have no other way to bet. @param {Seat} seat */
function guestPicker(seat) {
  const list = h("select", { "aria-label": t("dealer.bet-for") });
  list.addEventListener("change", () => pick(seat, list.value || null));
  /** @param {string} key @param {GuestView[]} guests */
  const group = (key, guests) =>
    guests.length > 0 &&
    h(
      "optgroup",
      { label: t(key) },
      guests.map(({ id, label }) => h("option", { value: id }, label)),
    );
  seat.follow(() => {
    const guests = seat.room.view.guests.filter((guest) => !guest.removed);
    guests.sort((a, b) => a.label.localeCompare(b.label));
    const linked = guests.filter((guest) => guest.linked);
    const phoneless = guests.filter((guest) => !guest.linked);
    const nobody = h("option", { value: "" }, t("dealer.pick-guest"));
    redraw(list, [nobody, group("dealer.no-phone", phoneless), group("dealer.with-phone", linked)]);
    if (list.value !== (seat.guestId ?? "")) list.value = seat.guestId ?? "";
  });
  return list;
}

/** @param {Seat} seat @param {string | null} guest */
function pick(seat, guest) {
  seat.guestId = guest;
}
