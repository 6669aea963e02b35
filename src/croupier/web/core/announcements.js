/**
 * What the dealer says. The reader's own language is in the catalogue, and a house's comes with its rules, so the page
 * never loads a second catalogue. `rules/announcements.py` puts a number's call together in the same way.
 */

/** @import { HouseView } from "../protocol.js" */

import { formatted } from "./remarks.js";
import { language, t } from "./text.js";

/** @typedef {"open" | "close" | "no_spin" | "again" | "placed" | "paused" | "finished" | `last-${number}`} Phrase */

/** @param {Phrase} name @param {HouseView} house @param {string} spoken The reader's language, or the house's. */
export function phrase(name, house, spoken) {
  return spoken === language ? t(`say.${name}`) : (house.phrases[spoken][name] ?? house.asides[name]);
}

/** "Seven, red, odd and low". @param {string} pocket @param {HouseView} house @param {string} spoken */
export function resultCall(pocket, house, spoken) {
  const found = house.pockets.find((each) => each.pocket === pocket);
  if (!found) return pocket;
  if (spoken !== language) return found.call;
  const number = Number(pocket);
  if (!number) return t("say.zeros").split(", ")[pocket.length - 1];
  const chances = [found.colour, number % 2 ? "odd" : "even", number <= 18 ? "low" : "high"];
  return formatted([t("say.numbers").split(", ")[number - 1], ...chances.map((each) => t(`say.${each}`))], "and");
}
