/** Questions and answers in the reader's language. */

/** @import { Part, Question } from "./answers.js" */
/** @import { Answer } from "./study.js" */

import { PASS_MARK } from "../constants.js";
import { money } from "../core/money.js";
import { remarkText } from "../core/remarks.js";
import { locale, t } from "../core/text.js";
import { betName, houseTitle } from "../core/wording.js";

/** @param {Part} part @param {Answer} answer */
export function answerText({ form, options }, answer) {
  if (Array.isArray(answer)) return answer.join(" ");
  if (typeof answer === "number") return answer.toLocaleString(locale);
  if (typeof answer === "object")
    return Object.entries(answer)
      .map(([name, chips]) => (chips > 1 ? `${chips} × ${betName(name)}` : betName(name)))
      .join(", ");
  const option = options[answer];
  return form === "amount" ? money(answer) : option ? remarkText(option) : answer;
}

/** The limits that bear on a question, if any do. @param {Question} question */
export function maximumsText({ maximums }) {
  const posted = Object.entries(maximums).map(
    ([kind, limit]) => `${t(kind === "round" ? "school.whole-round" : `kind.${kind}`)}\u00a0${money(limit)}`,
  );
  return posted.length > 0 && t("school.maximums", { limits: posted.join(" · ") });
}

/** "French · Level 2", and with a seed "French · Level 2 · Paper 7". @param {{ house: { name: string, title: string }, level: number }} study @param {number} [seed] */
export function studyTitle({ house, level }, seed) {
  const paper = seed === undefined ? [] : [t("school.test.paper", { seed })];
  return [houseTitle(house), t("school.level-n", { level }), ...paper].join(" · ");
}

/** "4.2 s". @param {number} milliseconds */
export function seconds(milliseconds) {
  return t("school.seconds", { seconds: (milliseconds / 1000).toLocaleString(locale, { maximumFractionDigits: 1 }) });
}

/** Whether so many right answers pass the table test, in words. @param {number} right */
export function verdict(right) {
  return t(right >= PASS_MARK ? "school.test.passed" : "school.test.failed");
}

/** @param {number} time @param {"long" | "short"} dateStyle */
export function when(time, dateStyle) {
  return new Date(time).toLocaleString(locale, { dateStyle, timeStyle: "short" });
}
