/** A round in three taps: close, the number, confirm. The large button never moves, and is always the next call. */

/** @import { Seat } from "../../core/seat.js" */

import { countdown } from "../../cloth/countdown.js";
import { button } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { money, sum } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { announce } from "../../core/toast.js";
import { redraw } from "../following.js";
import { choices } from "./choices.js";
import { owed } from "./owed.js";
import { NumberPad } from "./pad.js";

/** @param {Seat} seat */
export function round(seat) {
  const { room, house } = seat;
  const live = seat.table.pace === "live";
  const pad = new NumberPad(house, () => update());
  const ledger = h("div", { class: "dealer-ledger", tabindex: 0, role: "group", "aria-label": t("dealer.owed") });
  const status = h("p", { class: "grow" });
  /** @param {string} command @param {object} [fields] */
  const deal = (command, fields) => room.send(command, { table: seat.table.id, round: seat.table.round, ...fields });
  const launch = button(t("dealer.launch"), () => deal("launch"));
  const strip = h("div", { class: "dealer-bar" }, status, launch, countdown(seat));

  /** The words on the large button, its smaller line, and what pressing it does. */
  const next = () => {
    const { phase, call } = seat.table;
    if (live && seat.open) return { call: house.closing_call, note: t("dealer.close"), act: () => deal("close") };
    if (!live || phase !== "closed") return { call, note: t(live ? `dealer.${phase}` : "dealer.automatic") };
    const { picked, digits } = pad;
    if (!picked) return { call, note: digits ? t("dealer.no-such-pocket", { digits }) : t("dealer.enter") };
    const { pocket } = picked;
    return { call: picked.call, note: t("dealer.confirm", { pocket }), act: () => deal("result", { pocket }) };
  };
  const large = button([], () => next().act?.(), { class: "next-call" });
  // The focus follows a typed number, so that Enter confirms it.
  pad.listen(seat.signal, () => large.focus());

  function update() {
    const { table } = seat;
    const entering = live && table.phase === "closed";
    if (!entering && (pad.picked || pad.digits)) pad.pick("");
    pad.element.hidden = !entering;
    ledger.hidden = strip.hidden = entering;
    launch.hidden = !live || table.phase !== "betting";
    redraw(ledger, [h("div", {}, choices(seat)), owed(seat)]);
    redraw(status, statusOf(seat));
    const { call, note, act } = next();
    if (large.textContent !== `${call} ${note}`)
      fill(large, h("b", { lang: house.calls }, call), " ", h("span", {}, note));
    large.ariaDisabled = String(!act);
  }
  seat.follow(update);
  seat.watch(
    () => seat.table.call,
    (call, news) => news && announce(call, house.calls),
  );
  return [ledger, strip, pad.element, large];
}

/** What was last called, and what lies on the cloth. @param {Seat} seat */
function statusOf(seat) {
  const { room, table, house, open } = seat;
  if (!open) return [];
  const stakes = room.view.guests.map((guest) => seat.here(guest.stakes));
  const amount = money(sum(stakes.flat().map((stake) => stake.amount)));
  const players = stakes.filter((own) => own.length).length;
  return [
    h("i", { lang: house.calls }, table.call),
    h("span", { class: "hint" }, players ? plural("dealer.staked", players, { amount }) : t("dealer.no-bets")),
  ];
}
