/** Call bets: what each covers and costs, and the sheet of them. */

/** @import { CallBetView, HouseView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Cloth } from "./cloth.js" */

import { money, sum } from "../core/money.js";
import { known, plural, t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { h, write } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { placeCall, placeSlip } from "./hand.js";

/** @typedef {Pick<CallBetView, "name" | "parts">} Call */

/** @param {HouseView} house @param {Call} call */
export function covered(house, { parts }) {
  return [...new Set(house.positions.flatMap(({ name, pockets }) => (name in parts ? pockets : [])))];
}

/** @param {HouseView} house @param {string} pocket @param {number} width @returns {CallBetView} */
export function neighbours(house, pocket, width) {
  const around = [pocket, ...house.neighbours[pocket].slice(0, width).flat()];
  return {
    name: `neighbours ${pocket} by ${width}`,
    family: "neighbours",
    parts: Object.fromEntries(around.map((each) => [each, 1])),
  };
}

/** @param {Seat} seat @param {Call} call */
export function callCost(seat, { parts }) {
  const chips = sum(Object.values(parts));
  return plural("calls.cost", chips, { total: money(chips * seat.chip.value) });
}

/** The families of call bets on the sheet. Those with numbers for names are laid out as pads. */
const FAMILIES = ["house", "series", "en-plein", "figure", "pair", "final", "final-cheval", "complete"];
const PADS = new Set(["final", "final-cheval", "complete"]);

/** @param {Seat} seat @param {Cloth} cloth */
export function openCalls(seat, cloth) {
  const hint = h("p", { class: "calls-hint muted", "aria-hidden": true }, "\u00a0");
  const maximum = h("input", { type: "checkbox" });
  /** @param {CallBetView} call */
  const numberOf = (call) => call.name.split(" ")[1];

  /** @param {CallBetView} call */
  function button(call) {
    const label = `${betName(call.name)} · ${callCost(seat, call)}`;
    const point = () => {
      cloth.light(covered(seat.house, call));
      write(hint, maximum.checked ? t("calls.at-maximum", { bet: betName(call.name) }) : label);
    };
    const onclick = () => {
      sheet.close();
      if (seat.guest) maximum.checked ? placeSlip(seat, `maximum on ${call.name}`, {}) : placeCall(seat, call);
    };
    const attributes = { "aria-label": label, "data-call": call.name, onclick, onpointerenter: point, onfocus: point };
    const text = PADS.has(call.family) ? numberOf(call) : betName(call.name);
    return h("button", { class: "button", type: "button", ...attributes }, text);
  }

  const families = FAMILIES.flatMap((family) => {
    const calls = seat.house.call_bets.filter((call) => call.family === family);
    if (PADS.has(family))
      calls.sort(
        (a, b) => numberOf(a).localeCompare(numberOf(b), "en", { numeric: true }) || a.name.length - b.name.length,
      );
    return (
      calls.length > 0 && [
        h("h3", {}, t(`calls.${family}`)),
        known(`calls.${family}-means`) && h("p", { class: "muted" }, t(`calls.${family}-means`)),
        h("div", { class: PADS.has(family) ? "calls-pad" : "calls-named", "data-family": family }, calls.map(button)),
      ]
    );
  });
  const toTheMaximum = h("label", { class: "calls-maximum" }, maximum, t("calls.maximum"));
  const sheet = openSheet({ title: t("calls.title"), class: "calls" }, toTheMaximum, families, hint);
  sheet.signal.addEventListener("abort", () => cloth.light([]));
}
