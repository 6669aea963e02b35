/** Undo, Clear, Double, Re-bet and Spin. */

/** @import { Seat } from "../net/seat.js" */

import { editStakes } from "../cloth/hand.js";
import { cents, money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { Press } from "../net/commands.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { framed, rendered } from "../ui/render.js";
import { announce, complain, withdraw } from "../ui/toast.js";

/** @typedef {"undo" | "clear" | "double" | "rebet"} Edit */

/** Whether each has something to act on, and chips to do it with. @type {Record<Edit, (seat: Seat) => unknown>} */
const POSSIBLE = {
  undo: (seat) => seat.guest?.can_undo?.includes(seat.table.id),
  clear: (seat) => seat.staked,
  double: (seat) => seat.staked && canDouble(seat, "value") && canDouble(seat, "colour"),
  rebet: (seat) => seat.guest?.can_rebet?.includes(seat.table.id),
};

/** @type {Record<string, (seat: Seat) => void>} */
const SHORTCUTS = {
  u: (seat) => edit(seat, "undo"),
  r: (seat) => edit(seat, "rebet"),
  s: spin,
  "+": (seat) => stepChip(seat, 1),
  "=": (seat) => stepChip(seat, 1),
  "-": (seat) => stepChip(seat, -1),
};

/** @param {Seat} seat @param {HTMLElement} stop The place of autoplay's Stop button. While it holds anything, Spin is hidden. */
export function actions(seat, stop) {
  const edits = /** @type {Edit[]} */ (Object.keys(POSSIBLE)).map((name) =>
    rendered(seat, () => {
      const attributes = { class: "action", type: "button", "data-action": name, onclick: () => edit(seat, name) };
      const control = seat.control(name, Boolean(seat.open && POSSIBLE[name](seat)));
      return h("button", { ...attributes, ...control }, h("span", { class: "round" }, icon(name)), t(`action.${name}`));
    }),
  );
  const spinner = rendered(seat, () => {
    const hidden = seat.table.pace !== "on-demand" || stop.hasChildNodes();
    const attributes = { class: "spin", type: "button", "data-action": "spin", hidden, onclick: () => spin(seat) };
    const control = seat.control("spin", canSpin(seat));
    const label = isReady(seat) ? "ready" : spinsAgain(seat) ? "again" : "spin";
    return h("button", { ...attributes, ...control, "data-again": label === "again" }, t(`action.${label}`));
  });
  const place = framed(seat, h("div", { class: "spin-place" }, spinner, stop), () => ({
    hidden: seat.table.pace !== "on-demand" && !stop.hasChildNodes(),
  }));
  return h("div", { class: "moves" }, edits, place);
}

/** The keys that work while the focus is on the cloth. @param {Seat} seat @param {KeyboardEvent} event */
export function shortcut(seat, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  SHORTCUTS[event.key.toLowerCase()]?.(seat);
}

/** One that is dimmed is sent all the same, so that the server says why it cannot be. @param {Seat} seat @param {Edit} name */
function edit(seat, name) {
  if (seat.open) editStakes(seat, name);
}

/** @param {Seat} seat @param {"value" | "colour"} chips */
function canDouble(seat, chips) {
  return sum(seat.stakes.filter((stake) => stake.chips === chips).map((stake) => stake.amount)) <= seat.inHand(chips);
}

/** @param {Seat} seat */
async function spin(seat) {
  if (!canSpin(seat) || seat.room.commands.awaits(seat.kind("rebet"))) return;
  withdraw("refusal");
  const press = new Press();
  if (spinsAgain(seat) && !(await editStakes(seat, "rebet"))) return;
  seat.spin({ press }).catch(complain);
}

/** @param {Seat} seat */
function canSpin(seat) {
  return (
    seat.open &&
    seat.table.pace === "on-demand" &&
    !isReady(seat) &&
    (seat.stakes.length + seat.prison.length > 0 || spinsAgain(seat))
  );
}

/** After a result, with nothing on the cloth, one press re-bets and spins. @param {Seat} seat */
function spinsAgain(seat) {
  return Boolean(seat.open && seat.payout && !seat.stakes.length && !seat.prison.length && POSSIBLE.rebet(seat));
}

/** @param {Seat} seat */
function isReady(seat) {
  return seat.open && Boolean(seat.guest?.ready.includes(seat.table.id));
}

/** Along the rack, where the guest's colour comes before the value chips. @param {Seat} seat @param {number} by */
function stepChip(seat, by) {
  const values = seat.house.denominations.map(cents);
  const nth = (seat.chip.chips === "value" ? values.indexOf(seat.chip.value) : -1) + by;
  if (nth >= 0) seat.chip = { chips: "value", value: values[Math.min(nth, values.length - 1)] };
  else if (seat.rack) seat.chip = { chips: "colour", value: 0 };
  announce(t("rack.value", { amount: money(seat.chip.value) }));
}
