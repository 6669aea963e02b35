/** Undo, Clear, Double, Re-bet and Spin. */

/** @import { Seat } from "./seat.js" */

import { heard } from "../cloth/hand.js";
import { h, set, write } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { money, sum } from "../core/money.js";
import { t } from "../core/text.js";
import { announce, complain } from "../core/toast.js";
import { denominations } from "./denominations.js";

/** @typedef {keyof typeof POSSIBLE} Action */

/** Whether each has anything to act on. @satisfies {Record<string, (seat: Seat) => unknown>} */
const POSSIBLE = {
  undo: (seat) => seat.guest?.can_undo.includes(seat.table.id),
  clear: (seat) => seat.stakes.length,
  double: (seat) => seat.stakes.length,
  rebet: (seat) => seat.guest?.can_rebet.includes(seat.table.id),
  spin: (seat) => seat.table.pace === "on-demand" && seat.stakes.length + seat.prison.length && !isReady(seat),
};

/** @type {Record<string, Action>} */
const SHORTCUTS = { u: "undo", r: "rebet", s: "spin" };

/** @param {Seat} seat */
function isReady(seat) {
  return seat.open && seat.table.ready.includes(seat.guestId ?? "");
}

/** @param {Seat} seat @param {Action} action */
function act(seat, action) {
  if (!seat.open || !POSSIBLE[action](seat)) return;
  if (action === "spin") return seat.spin().catch(complain);
  return heard(seat, seat.send(action), () =>
    announce(t("meter.said", { amount: money(sum(seat.stakes.map((stake) => stake.amount))) })),
  );
}

/** @param {Seat} seat @param {HTMLElement} stop It lies over Spin. */
export function actions(seat, stop) {
  const edits = /** @type {const} */ (["undo", "clear", "double", "rebet"]).map((action) => {
    const attributes = { class: "action", type: "button", "data-action": action, onclick: () => act(seat, action) };
    return {
      action,
      button: h("button", attributes, h("span", { class: "round" }, icon(action)), t(`action.${action}`)),
    };
  });
  const spin = h("button", { class: "spin", type: "button", "data-action": "spin", onclick: () => act(seat, "spin") });
  spin.hidden = seat.table.pace !== "on-demand";
  // They are never `disabled`, which would drop the keyboard's focus at every spin.
  seat.follow(() => {
    for (const { action, button } of [...edits, { action: /** @type {const} */ ("spin"), button: spin }])
      set(button, { "aria-disabled": !(seat.open && POSSIBLE[action](seat)) });
    write(spin, t(isReady(seat) ? "action.ready" : "action.spin"));
  });
  return h(
    "div",
    { class: "moves" },
    edits.map(({ button }) => button),
    h("div", { class: "spin-place" }, spin, stop),
  );
}

/** The keys that work while the focus is on the cloth. @param {Seat} seat @param {KeyboardEvent} event */
export function shortcut(seat, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  if (key in SHORTCUTS) act(seat, SHORTCUTS[key]);
  else if (["+", "=", "-"].includes(key)) {
    const values = denominations(seat.house);
    const nth = (seat.chip.chips === "value" ? values.indexOf(seat.chip.value) : -1) + (key === "-" ? -1 : 1);
    if (nth >= 0) seat.chip = { chips: "value", value: values[nth] ?? values[nth - 1] };
    else if (seat.rack) seat.chip = { chips: "colour", value: 0 };
    announce(t("rack.value", { amount: money(seat.chip.value) }));
  }
}
