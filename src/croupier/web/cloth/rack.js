/** The chips to bet with: the guest's colour, if they hold one, and the value chips. */

/** @import { Chip, Seat } from "../net/seat.js" */
/** @import { HouseView } from "../protocol.js" */

import { cents, money } from "../core/money.js";
import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { chipIcon, colourLook, faceValue, valueLook } from "./chip.js";

/** One chip to pick. It is `short` if the guest cannot afford it. @typedef {Chip & { look: string, label: string, count?: number, short?: boolean }} Offer */

let racks = 0;

/** The rack of the seat's guest. @param {Seat} seat */
export function chipRack(seat) {
  const name = `rack-${racks++}`;
  const offers = () => {
    const all = seat.rack ? [colourOffer(seat.rack), ...valueOffers(seat.house)] : valueOffers(seat.house);
    return all.map((offer) => ({ ...offer, short: seat.inHand(offer.chips) < offer.value }));
  };
  /** @param {Chip} chip */
  const pick = (chip) => {
    seat.chip = chip;
  };
  return rendered(
    seat,
    () => renderRack(name, offers(), seat.chip, pick),
    () => [seat.rack, seat.chip, offers().map(({ short }) => short)],
  );
}

/** @param {string} name Of its radio group. @param {Offer[]} offers @param {Chip} picked @param {(chip: Chip) => void} pick */
export function renderRack(name, offers, picked, pick) {
  const options = offers.map(({ chips, value, look, label, count, short }) => {
    const checked = chips === picked.chips && value === picked.value;
    const onchange = () => pick({ chips, value });
    return h(
      "label",
      { "data-chips": chips, "data-key": `${chips} ${value}` },
      h("input", { type: "radio", name, "aria-label": label, checked, "data-short": short, onchange }),
      chipIcon(look, faceValue(value)),
      count !== undefined && h("span", { class: "rack-count", "aria-hidden": true }, count),
    );
  });
  return h("div", { class: "rack", role: "radiogroup", "aria-label": t("rack.label") }, options);
}

/** @param {HouseView} house @returns {Offer[]} */
export function valueOffers(house) {
  return house.denominations.map(cents).map((value) => {
    const label = t("rack.value", { amount: money(value) });
    return { chips: "value", value, look: valueLook(house, value), label };
  });
}

/** @param {NonNullable<Seat["rack"]>} rack @returns {Offer} */
function colourOffer({ colour, value, count }) {
  const label = t("rack.colour", { colour: t(`colour.${colour}`), amount: money(value), count });
  return { chips: "colour", value: cents(value), look: colourLook(colour), label, count };
}
