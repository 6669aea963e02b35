/** Holding what was answered against what the paper says. */

/** @import { Part, Question } from "./answers.js" */
/** @import { Answer } from "./study.js" */

import { cents } from "../core/money.js";
import { remarkText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { answerText } from "./wording.js";

/** `given` has an answer for each part, as far as the trainee got. @typedef {{ question: Question, given: Answer[], right: boolean, time: number }} Attempt */

/** @param {Part} part @param {Answer | undefined} given */
export function isRight({ form, answer }, given) {
  if (given === undefined) return false;
  if (form === "amount") return cents(String(given)) === cents(String(answer));
  if (Array.isArray(answer)) return [answer, [...answer].reverse()].map(String).includes(String(given));
  return typeof answer === "object" ? misplaced(answer, given).length === 0 : given === answer;
}

/** The positions on which two layouts differ. @param {Answer} one @param {Answer} other */
function misplaced(one, other) {
  const [a, b] = /** @type {Record<string, number>[]} */ ([one, other]);
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

/**
 * Each part that went wrong: the right answer, and what was amiss with the trainee's.
 * @param {Attempt} attempt
 */
export function corrections({ question, given }) {
  return question.parts.flatMap((part, nth) => {
    if (isRight(part, given[nth])) return [];
    const onTheCloth = part.form === "layout" || part.form === "sweep";
    const label = question.parts.length > 1 || /chips|amount/.test(part.form) ? remarkText(part.label) : "";
    const answer = onTheCloth ? "" : answerText(part, part.answer);
    return [{ label, answer, language: part.language, amiss: nth in given ? amiss(part, given[nth]) : "" }];
  });
}

/** @param {Part} part @param {Answer} given */
function amiss(part, given) {
  if (typeof given === "object" && !Array.isArray(given)) return amissOnTheCloth(part, given);
  const pitfall = part.pitfalls[String(given)];
  const said = part.form !== "throw" && t("school.you-said", { answer: answerText(part, given) });
  return [said, pitfall && remarkText(pitfall)].filter(Boolean).join(" ");
}

/** @param {Part} part @param {Record<string, number>} given */
function amissOnTheCloth({ form, answer }, given) {
  const wanted = /** @type {Record<string, number>} */ (answer);
  /** @param {string} name */
  const fault = (name) => (given[name] ? (wanted[name] ? "miscounted" : "extra") : "missing");
  return ["missing", "extra", "miscounted"]
    .map((sort) => {
      const names = misplaced(wanted, given).filter((name) => fault(name) === sort);
      return names.length ? t(`school.${form}.${sort}`, { positions: names.map(betName).join(", ") }) : "";
    })
    .filter(Boolean)
    .join(" ");
}
