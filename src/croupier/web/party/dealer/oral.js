/** Oral bets: the dealer picks a guest, and then places that guest's chips on the cloth. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView } from "../../protocol.js" */

import { enableBetting } from "../../cloth/betting.js";
import { racetrack } from "../../cloth/racetrack.js";
import { chipRack } from "../../cloth/rack.js";
import { seatedBettor, seatedCloth } from "../../cloth/seated.js";
import { typedBet } from "../../cloth/typed.js";
import { money } from "../../core/money.js";
import { t } from "../../core/text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { roundButton } from "../../ui/icons.js";
import { framed, rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";
import { complain } from "../../ui/toast.js";
import { turnTo } from "../attending.js";
import { cashDesk } from "../guest/cash-desk.js";
import { openSeating } from "./seating.js";

/**
 * @param {Seat} seat
 * @param {HTMLElement} back The button that returns to the calls.
 */
export function oralBets(seat, back) {
  const { room } = seat;
  const cloth = seatedCloth(seat);
  const rack = chipRack(seat);
  cloth.rack = rack;
  enableBetting(cloth, seatedBettor(seat));

  const spoken = h("div", { class: "oral-calls" }, racetrack(seat, cloth), typedBet(seat));
  const shelf = h("div", { class: "oral-shelf" }, spoken);
  const openCalls = () => {
    const sheet = openSheet({ title: t("dealer.call-bet"), wide: true }, spoken);
    sheet.signal.addEventListener("abort", () => shelf.append(spoken));
  };
  const openDesk = () => {
    const { id = "", label = "" } = seat.guest ?? {};
    openSheet(
      { title: label },
      rendered(room, () => h("div", {}, cashDesk(room, id))),
    );
  };
  /** @type {("undo" | "clear" | "rebet" | "spin")[]} */
  const commands = seat.table.pace === "on-demand" ? ["undo", "clear", "rebet", "spin"] : ["undo", "clear", "rebet"];
  const actions = rendered(seat, () =>
    h(
      "div",
      { class: "dealer-bar oral-actions" },
      commands.map((type) =>
        button(t(`action.${type}`), () => void seat.send({ type }).catch(complain), seat.control(type)),
      ),
      button(t("dealer.call-bet"), openCalls, { class: "button when-small" }),
    ),
  );
  const unpicked = () => ({ hidden: !seat.guest });
  const purse = rendered(seat, () =>
    button(t("dealer.purse", { amount: money(seat.guest?.purse ?? 0) }), openDesk, {
      class: "button oral-purse",
      ...unpicked(),
    }),
  );
  const hand = framed(seat, h("div", { class: "oral-hand" }, rack, actions), unpicked);
  const prompt = rendered(seat, () =>
    h("p", { class: "oral-prompt", hidden: Boolean(seat.guest) }, t("dealer.pick-first")),
  );
  framed(seat, spoken, unpicked);
  framed(seat, cloth, () => ({ "data-unused": !seat.guest }));
  seat.when(
    () => seat.guest?.removed,
    (removed) => removed && pick(seat, null),
  );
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
  /** @param {Event} event */
  const onchange = ({ target }) => pick(seat, /** @type {HTMLSelectElement} */ (target).value || null);
  /** @param {string} id @param {string} label */
  const option = (id, label) => h("option", { value: id, selected: id === (seat.guestId ?? "") }, label);
  /** @param {string} key @param {GuestView[]} guests */
  const group = (key, guests) =>
    guests.length > 0 &&
    h(
      "optgroup",
      { label: t(key) },
      guests.map(({ id, label }) => option(id, label)),
    );
  const admitted = () => seat.room.view.guests.filter((guest) => !guest.removed);
  const render = () => {
    const guests = admitted().sort((a, b) => a.label.localeCompare(b.label));
    return h(
      "select",
      { "aria-label": t("dealer.bet-for"), onchange },
      option("", t("dealer.pick-guest")),
      group(
        "dealer.no-phone",
        guests.filter((guest) => !guest.linked),
      ),
      group(
        "dealer.with-phone",
        guests.filter((guest) => guest.linked),
      ),
    );
  };
  return rendered(seat, render, () => [seat.guestId, admitted().map(({ label, linked }) => [label, linked])]);
}

/** A guest's bets go on the layout where they sit, if that shares this wheel. @param {Seat} seat @param {string | null} guest */
function pick(seat, guest) {
  seat.guestId = guest;
  const theirs = seat.room.table(seat.guest?.table);
  if (theirs && theirs.id !== seat.table.id && theirs.wheel === seat.table.wheel) turnTo(seat, theirs.id);
}
