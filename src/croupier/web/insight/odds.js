/** The exact odds of the guest's slip. The server's rules work them out; the page only words them. */

/** @import { ChoiceView, OddsView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { fraction, money, signed } from "../core/money.js";
import { locale, t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { keepFresh } from "./fresh.js";
import { notation, standing } from "./slips.js";

/** @param {Seat} seat @param {AbortSignal} signal @param {(odds: OddsView | null) => void} show */
export function followOdds(seat, signal, show) {
  const question = () => {
    const slip = notation(standing(seat));
    return slip ? { path: `odds?${new URLSearchParams({ slip })}` } : null;
  };
  keepFresh(seat, signal, question, show);
}

/** An amount given as a fraction, in cents if that is exact. @param {string} amount */
function wholeCents(amount) {
  return 100 % Number(amount.split("/")[1] ?? 1) ? undefined : Math.round(100 * fraction(amount));
}

/** "2.50", or "≈0.135". @param {string} amount A fraction, whose sign is left out. */
export function size(amount) {
  const [exact, value] = [wholeCents(amount), Math.abs(fraction(amount))];
  if (exact !== undefined) return money(Math.abs(exact));
  const digits = value < 1 ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `≈${value.toLocaleString(locale, digits)}`;
}

/** "+35", or "≈−5.07". @param {string} amount A fraction. */
export function net(amount) {
  return (wholeCents(amount) === undefined ? "≈" : "") + signed(Math.round(100 * fraction(amount)));
}

/** For a number's box, where there is room for few figures: "+350", "−1.2K". @param {string} amount A fraction. */
export function brief(amount) {
  const value = fraction(amount);
  if (net(amount).length <= 5) return net(amount);
  const digits = Math.abs(value).toLocaleString(locale, { notation: "compact", maximumSignificantDigits: 3 });
  return (value < 0 ? "−" : "+") + digits;
}

/** What half and prison are each worth. @param {ChoiceView} choice */
export function worths({ half, prison }) {
  return h("span", {}, t("truth.worths", { half: money(half), prison: size(prison) }));
}
