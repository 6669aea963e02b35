/** Call bets: what each covers and costs, and the sheet of finals and complete bets. */

/** @import { CallBetView, HouseView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */
/** @import { Cloth } from "./cloth.js" */

import { h, write } from "../core/dom.js";
import { money, sum } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { placeCall } from "./hand.js";

/** @typedef {Pick<CallBetView, "name" | "parts">} Call */

/** @param {HouseView} house @param {Call} call */
export function covered(house, { parts }) {
  return [...new Set(house.positions.flatMap(({ name, pockets }) => (name in parts ? pockets : [])))];
}

/** @param {HouseView} house @param {string} pocket @param {number} width @returns {Call} */
export function neighbours(house, pocket, width) {
  const around = [pocket, ...house.neighbours[pocket].slice(0, width).flat()];
  return { name: `neighbours ${pocket} by ${width}`, parts: Object.fromEntries(around.map((each) => [each, 1])) };
}

/** @param {Seat} seat @param {Call} call */
export function callCost(seat, { parts }) {
  const chips = sum(Object.values(parts));
  return plural("calls.cost", chips, { total: money(chips * seat.chip.value) });
}

/** @param {Cloth} cloth */
export function openCalls(cloth) {
  const { seat } = cloth;
  const hint = h("p", { class: "calls-hint muted", "aria-hidden": true }, "\u00a0");
  /** @param {CallBetView} call */
  const numberOf = (call) => call.name.split(" ")[1];

  /** @param {CallBetView} call */
  function button(call) {
    const label = `${betName(call.name)} · ${callCost(seat, call)}`;
    const point = () => {
      cloth.light(covered(seat.house, call));
      write(hint, label);
    };
    const onclick = () => {
      sheet.close();
      if (seat.guest) placeCall(seat, call);
    };
    const attributes = { "aria-label": label, "data-call": call.name, onclick, onpointerenter: point, onfocus: point };
    return h("button", { class: "button", type: "button", ...attributes }, numberOf(call));
  }

  const families = ["final", "complete"].map((family) => [
    h("h3", {}, t(`calls.${family}`)),
    h("p", { class: "muted" }, t(`calls.${family}-means`)),
    h(
      "div",
      { class: "calls-pad" },
      seat.house.call_bets
        .filter((call) => call.family === family)
        .sort((a, b) => Number(numberOf(a)) - Number(numberOf(b)))
        .map(button),
    ),
  ]);
  const sheet = openSheet({ title: t("calls.title"), class: "calls" }, families, hint);
  sheet.signal.addEventListener("abort", () => cloth.light([]));
}
