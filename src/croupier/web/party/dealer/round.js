/** A round in three taps: close, the number, confirm. The large button never moves, and is always the next call. */

/** @import { Seat } from "../../player/seat.js" */

import { countdown } from "../../cloth/countdown.js";
import { fill, h } from "../../core/dom.js";
import { money, sum } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { announce } from "../../core/toast.js";
import { button } from "../controls.js";
import { redraw } from "../following.js";
import { choices, owed } from "./owed.js";
import { NumberPad } from "./pad.js";

const BETWEEN_DIGITS = 2000;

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
    if (live && seat.open) return { call: house.phrases.close, note: t("dealer.close"), act: () => deal("close") };
    if (!live || phase !== "closed") return { call, note: t(live ? `dealer.${phase}` : "dealer.automatic") };
    const { picked } = pad;
    if (!picked) return { call, note: t("dealer.enter") };
    const { pocket } = picked;
    return { call: picked.call, note: t("dealer.confirm", { pocket }), act: () => deal("result", { pocket }) };
  };
  const large = button([], () => next().act?.(), { class: "next-call" });

  let [digits, typedAt] = ["", 0];
  /** At a keyboard the number is typed, and Enter confirms it. @param {KeyboardEvent} event */
  const onkeydown = ({ key, target, timeStamp, ctrlKey, metaKey, altKey }) => {
    const elsewhere = target instanceof Element && target.closest("input, select, dialog");
    if (pad.element.hidden || !/^\d$/.test(key) || elsewhere || ctrlKey || metaKey || altKey) return;
    digits = digits.length === 1 && timeStamp - typedAt < BETWEEN_DIGITS ? digits + key : key;
    typedAt = timeStamp;
    pad.pick(digits);
    large.focus();
  };
  addEventListener("keydown", onkeydown, { signal: seat.signal });

  let called = seat.table.call;
  function update() {
    const { table } = seat;
    const entering = live && table.phase === "closed";
    if (!entering && pad.picked) pad.pick("");
    pad.element.hidden = !entering;
    ledger.hidden = strip.hidden = entering;
    launch.hidden = !live || table.phase !== "betting";
    redraw(ledger, [choices(seat), owed(seat)]);
    redraw(status, statusOf(seat));
    const { call, note, act } = next();
    if (large.textContent !== `${call} ${note}`)
      fill(large, h("b", { lang: house.calls }, call), " ", h("span", {}, note));
    large.ariaDisabled = String(!act);
    if (table.call !== called) announce(table.call, house.calls);
    called = table.call;
  }
  seat.on("change", update);
  update();
  return [ledger, strip, pad.element, large];
}

/** What was last called, and what lies on the cloth. @param {Seat} seat */
function statusOf({ room, table, house, open }) {
  if (!open) return [];
  const stakes = room.view.guests.map((guest) => guest.stakes.filter((stake) => stake.table === table.id));
  const amount = money(sum(stakes.flat().map((stake) => stake.amount)));
  const players = stakes.filter((own) => own.length).length;
  return [
    h("i", { lang: house.calls }, table.call),
    h("span", { class: "hint" }, players ? plural("dealer.staked", players, { amount }) : t("dealer.no-bets")),
  ];
}
