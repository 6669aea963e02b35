/** A guest's winnings as the dealer hands them over: in chips, with the stakes left out. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView, PayoutLineView } from "../../protocol.js" */

import { cents, money, sum } from "../../core/money.js";
import { inSentence, plural, t } from "../../core/text.js";

/** A payment, with its amounts in cents. The `stakes` are whole chips of the value `chip`, and value chips have no `colour`. @typedef {{ text: string, stakes: Record<string, number>, chip: number, colour: string, won: number }} Payment */

/** A guest gets up to two payments: one in colour chips, and one in value chips. @param {Seat} seat @param {GuestView} guest @param {PayoutLineView[]} lines */
export function payments(seat, guest, lines) {
  const marked = guest.rack?.table === seat.table.id ? cents(guest.rack.value) : 0;
  const winners = lines.filter((line) => line.fate === "won");
  // A colour that has been cashed in since is paid in value chips.
  const inColour = winners.filter((line) => line.chips === "colour" && cents(line.stake) % marked === 0);
  const inValue = winners.filter((line) => !inColour.includes(line));
  return [
    ...(inColour.length ? [colourPayment(seat, guest, inColour)] : []),
    ...(inValue.length ? [valuePayment(seat, inValue)] : []),
  ];
}

/** @param {Seat} seat @param {GuestView} guest @param {PayoutLineView[]} lines @returns {Payment} */
function colourPayment(seat, guest, lines) {
  const { colour, value, count } = /** @type {NonNullable<GuestView["rack"]>} */ (guest.rack);
  const [chip, { stakes, won }] = [cents(value), added(lines)];
  const inPlay = seat.here([...guest.stakes, ...guest.prison]).filter(({ chips }) => chips === "colour");
  const out = count + sum(inPlay.map(({ amount }) => amount)) / chip;
  const words = { colour: inSentence(t(`colour.${colour}`)), value: money(chip) };
  const text = plural("dealer.pay-colour", won / chip, words);
  return {
    text: out > seat.house.set_size - 1 ? `${text}. ${t("dealer.set-short")}` : text,
    stakes,
    chip,
    colour,
    won,
  };
}

/** A payment in value chips, using the largest first. @param {Seat} seat @param {PayoutLineView[]} lines @returns {Payment} */
function valuePayment({ house }, lines) {
  const { stakes, won } = added(lines);
  const values = [...house.denominations].reverse().map(cents);
  const piles = [];
  let left = won;
  for (const value of [...values, cents(house.smallest_chip)]) {
    if (left >= value) piles.push(`${Math.floor(left / value)}\u00a0×\u00a0${money(value)}`);
    left %= value;
  }
  const chip = values.find((value) => Object.values(stakes).every((stake) => stake % value === 0));
  const text = t("dealer.pay-value", { amount: money(won), chips: piles.join(" + ") });
  return { text, stakes, chip: chip ?? cents(house.smallest_chip), colour: "", won };
}

/** @param {PayoutLineView[]} lines */
function added(lines) {
  /** @type {Payment["stakes"]} */
  const stakes = {};
  for (const { position, stake } of lines) stakes[position] = (stakes[position] ?? 0) + cents(stake);
  return { stakes, won: sum(lines.map((line) => line.returned)) - sum(Object.values(stakes)) };
}
