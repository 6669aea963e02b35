/** A round of one drill. What is missed comes back a little later in it, and in the rounds after. */

/** @import { Card, Course } from "./course.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Result } from "./progress.js" */

import { button, hint, row } from "../core/controls.js";
import { fill, h, write } from "../core/dom.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { charts } from "./charts.js";
import { Classroom, courseTitle } from "./classroom.js";
import { fetchPaper, LEVELS, newSeed, schoolAddress } from "./course.js";
import { figures, score, showPage } from "./pages.js";
import { openPrimer } from "./primer.js";
import { isNewTo, isSlow, noteCard, noteResult, weakCards } from "./progress.js";
import { seconds } from "./wording.js";

const MOST_AGAIN = 4;
/** So many questions come between a miss and its second try. */
const BETWEEN = 3;

/**
 * @param {HTMLElement} root @param {Course} course @param {string} drill
 * @param {number | undefined} seed With one, the round is the worksheet's, and nothing is mixed in.
 * @param {AbortSignal} signal
 */
export async function showDrill(root, course, drill, seed, signal) {
  const weak = seed === undefined ? weakCards(course, drill).slice(0, MOST_AGAIN) : [];
  const again = weak.map(({ number }) => ["again", String(number)]);
  /** @type {Card[]} */
  const cards = await fetchPaper("drill", course, seed ?? newSeed(), [["drill", drill], ...again]);
  const room = new Classroom(
    course,
    { title: t(`school.title.${drill}`), subject: drill, skip: t("school.show-me") },
    signal,
  );
  fill(root, room.element);
  if (seed === undefined && isNewTo(course, drill)) await openPrimer(course, drill);

  const began = Date.now();
  const queue = cards.map((card) => ({ card, first: true }));
  /** First tries only. @type {Attempt[]} */
  const attempts = [];
  let result;
  for (const [nth, { card, first }] of queue.entries()) {
    room.mark(cards.map((_, each) => (attempts[each] ? (attempts[each].right ? "right" : "wrong") : "")));
    write(room.gauge, first ? `${attempts.length + 1} / ${cards.length}` : t("school.once-more"));
    const attempt = await room.ask(card.question);
    noteCard(course, card, attempt);
    if (first) attempts.push(attempt);
    result = noteResult(course, drill, began, attempts);
    if (attempt.right) {
      sound.chip();
      room.flash(t(isSlow(attempt) ? "school.right-slow" : "school.right", { time: seconds(attempt.time) }));
      continue;
    }
    if (first) queue.splice(nth + 1 + BETWEEN, 0, { card, first: false });
    await room.explain(attempt);
  }
  if (result) showResult(root, course, result);
}

/** @param {HTMLElement} root @param {Course} course @param {Result} result */
function showResult(root, course, result) {
  const { kind, right, asked, time, par } = result;
  const verdict = right < asked - 1 ? "accuracy" : time > par ? "speed" : "fluent";
  const level = verdict === "fluent" && LEVELS.find((each) => each > course.level);
  const owed = weakCards(course, kind).length;
  const again = button(t("school.again"), () => go(schoolAddress(kind, course)), { class: "button primary" });
  showPage(
    root,
    { title: t(`school.title.${kind}`), under: courseTitle(course) },
    h(
      "section",
      { class: "card" },
      h("h2", {}, t(`school.verdict.${verdict}`)),
      figures(
        [t("school.accuracy"), score(result)],
        [t("school.speed"), seconds(time)],
        [t("school.par"), seconds(par)],
      ),
      owed > 0 && hint(plural("school.coming-back", owed)),
      row(again, level && button(t("school.level-up", { level }), () => go(schoolAddress(kind, { ...course, level })))),
    ),
    charts(kind, course.level, t("school.progress")),
  );
}
