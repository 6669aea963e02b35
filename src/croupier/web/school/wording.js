/** Questions and answers in the reader's language. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Answer, Course, Part, Question, Wording } from "./course.js" */

import { money } from "../core/money.js";
import { known, locale, plural, t } from "../core/text.js";
import { betName, houseTitle, positionName } from "../core/wording.js";

/** @param {HouseView} house @param {Wording} wording */
export function worded(house, { key, values }) {
  const words = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, valueText(house, name, value)]),
  );
  return known(`school.${key}`) ? t(`school.${key}`, words) : plural(`school.${key}`, Number(values.count), words);
}

/** @param {HouseView} house @param {string} name @param {string | number} value */
function valueText(house, name, value) {
  if (typeof value === "number") return value.toLocaleString(locale);
  if (name === "position" || name === "bet") return placeName(house, value);
  if (name === "colour") return t(`colour.${value}`).toLocaleLowerCase(locale);
  if (name === "kind") return t(`kind.${value}`);
  if (name === "phrase") return t(`school.${value}`);
  return /^\d+\.\d\d$/.test(value) ? money(value) : value;
}

/** A position with its kind, or a call bet. A six-line goes by its ends. @param {HouseView} house @param {string} name */
export function placeName(house, name) {
  const position = house.positions.find((each) => each.name === name);
  if (!position) return betName(name);
  return positionName({ ...position, name: name.replace(/^([1-9]\d?)(?:\/\d+){4}\/(\d+)$/, "$1–$2") });
}

/** @param {HouseView} house @param {Part} part @param {Answer} answer */
export function answerText(house, { form, options }, answer) {
  if (Array.isArray(answer)) return answer.join(" ");
  if (typeof answer === "number") return answer.toLocaleString(locale);
  if (typeof answer === "object")
    return Object.entries(answer)
      .map(([name, chips]) => (chips > 1 ? `${chips} × ${betName(name)}` : betName(name)))
      .join(", ");
  const option = options[answer];
  return form === "amount" ? money(answer) : option ? worded(house, option) : answer;
}

/** The limits that bear on a question, if any do. @param {Question} question */
export function maximumsText({ maximums }) {
  const posted = Object.entries(maximums).map(
    ([kind, limit]) => `${t(kind === "round" ? "school.whole-round" : `kind.${kind}`)}\u00a0${money(limit)}`,
  );
  return posted.length > 0 && t("school.maximums", { limits: posted.join(" · ") });
}

/** "French · Level 2", and with a seed "French · Level 2 · Paper 7". @param {Course} course @param {number} [seed] */
export function courseTitle({ house, level }, seed) {
  const paper = seed === undefined ? [] : [t("school.test.paper", { seed })];
  return [houseTitle(house), t("school.level-n", { level }), ...paper].join(" · ");
}

/** "4.2 s". @param {number} milliseconds */
export function seconds(milliseconds) {
  return t("school.seconds", { seconds: (milliseconds / 1000).toLocaleString(locale, { maximumFractionDigits: 1 }) });
}
