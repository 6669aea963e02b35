/** A round of one drill. What is missed comes back a little later in it, and in the rounds after. */

/** @import { Classroom } from "./classroom.js" */
/** @import { Card, Course } from "./course.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Result } from "./progress.js" */

import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { button, hint, row } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { charts } from "./charts.js";
import { fetchPaper, LEVELS, schoolAddress } from "./course.js";
import { score, showPage } from "./pages.js";
import { Practice } from "./practice.js";
import { dropSitting, isSlow, noteAnswer, noteCard, noteResult, weakCards } from "./progress.js";
import { courseTitle, seconds } from "./wording.js";

const MOST_AGAIN = 4;
/** So many questions come between a miss and its second try. */
const BETWEEN = 3;

/**
 * @param {HTMLElement} root @param {Course} course @param {string} drill
 * @param {number | undefined} seed With one, the round is the worksheet's, and nothing is mixed in.
 * @param {AbortSignal} signal
 */
export async function showDrill(root, course, drill, seed, signal) {
  const practice = new Practice(course, drill, seed);
  const weak = seed === undefined ? weakCards(course, drill).slice(0, MOST_AGAIN) : [];
  const again = practice.kept?.again ?? weak.map(({ number }) => number);
  const query = [["drill", drill], ...again.map((each) => ["again", String(each)])];
  /** @type {Card[]} */
  const cards = await fetchPaper("drill", course, practice.seed, query);
  if (signal.aborted) return;
  const questions = cards.map(({ question }) => question);
  const { classroom, sitting } = await practice.begin(root, questions, { skip: t("school.show-me"), again }, signal);

  const queue = cards.map((card) => ({ card, first: true }));
  /** First tries only. @type {Attempt[]} */
  const attempts = [];
  for (const [nth, { card, first }] of queue.entries()) {
    classroom.mark(cards.length, attempts);
    write(classroom.gauge, first ? `${attempts.length + 1} / ${cards.length}` : t("school.once-more"));
    // What was answered before a reload is gone through unseen, to make the same queue.
    const earlier = sitting.answers.at(nth);
    const attempt = earlier ? { ...earlier, question: card.question } : await classroom.ask(card.question);
    if (first) attempts.push(attempt);
    if (first && !attempt.right) queue.splice(nth + 1 + BETWEEN, 0, { card, first: false });
    if (earlier) continue;
    noteAnswer(sitting, attempt);
    noteCard(course, card, attempt);
    noteResult(course, drill, sitting.began, attempts);
    if (attempt.right) acknowledge(classroom, attempt);
    else await classroom.explain(attempt);
  }
  dropSitting(sitting);
  showResult(root, course, noteResult(course, drill, sitting.began, attempts));
}

/** @param {Classroom} classroom @param {Attempt} attempt */
function acknowledge(classroom, attempt) {
  sound.chip();
  classroom.flash(t(isSlow(attempt) ? "school.right-slow" : "school.right", { time: seconds(attempt.time) }));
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
