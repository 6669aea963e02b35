/** The practice table: a shift of a few rounds, with each mistake named as it is made, and again at the end. */

/** @import { Course, Question } from "./course.js" */
/** @import { Attempt } from "./marking.js" */

import { button, hint, row } from "../core/controls.js";
import { fill, h, write } from "../core/dom.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { Classroom } from "./classroom.js";
import { fetchPaper, newSeed, schoolAddress } from "./course.js";
import { figures, mistakes, score, showPage } from "./pages.js";
import { openPrimer } from "./primer.js";
import {
  attemptsAt,
  dropSitting,
  isNewTo,
  keepSitting,
  newSitting,
  noteAnswer,
  noteResult,
  resume,
  unfinished,
} from "./progress.js";
import { courseTitle, worded } from "./wording.js";

/** @param {HTMLElement} root @param {Course} course @param {number | undefined} seed @param {AbortSignal} signal */
export async function showShift(root, course, seed, signal) {
  const kept = unfinished(course, "table", seed);
  const dealt = seed ?? kept?.seed ?? newSeed();
  /** @type {Question[][]} */
  const rounds = await fetchPaper("shift", course, dealt);
  if (signal.aborted) return;
  const all = rounds.flat();
  const sitting = resume(kept, newSitting(course, "table", dealt, all));
  const { answers } = sitting;
  const title = t("school.title.table");
  const leave = () => {
    dropSitting(sitting);
    go("#school");
  };
  const classroom = new Classroom(course, { title, subject: "table", leave }, signal);
  fill(root, classroom.element);
  if (seed === undefined && sitting !== kept && isNewTo(course, "table")) await openPrimer(course, "table");
  if (signal.aborted) return;
  keepSitting(sitting);

  let before = 0;
  for (const [nth, questions] of rounds.entries()) {
    write(classroom.gauge, t("school.round", { round: nth + 1, rounds: rounds.length }));
    for (const question of questions.slice(answers.length - before)) {
      classroom.mark(questions.length, answers.slice(before));
      const attempt = await classroom.ask(question);
      noteAnswer(sitting, attempt);
      if (attempt.right) acknowledge(classroom, attempt);
      else await classroom.explain(attempt);
    }
    before += questions.length;
    noteResult(course, "table", sitting.began, attemptsAt(sitting, all.slice(0, before)));
  }
  dropSitting(sitting);

  const attempts = attemptsAt(sitting, all);
  const wrong = attempts.filter(({ right }) => !right).length;
  showPage(
    root,
    { title, under: courseTitle(course) },
    h(
      "section",
      { class: "card" },
      h("h2", {}, wrong ? plural("school.shift.mistakes", wrong) : t("school.shift.clean")),
      figures([t("school.accuracy"), score({ right: attempts.length - wrong, asked: attempts.length })]),
      row(button(t("school.shift.again"), () => go(schoolAddress("table", course)), { class: "button primary" })),
    ),
    mistakes(course, attempts, ({ question }) => question.steps.map(({ text }) => hint(worded(course.house, text)))),
  );
}

/** The table sounds as it would: the dealer's words are spoken, and chips are swept and paid. @param {Classroom} classroom @param {Attempt} attempt */
function acknowledge(classroom, { question }) {
  const [{ form, language, answer }] = question.parts;
  if (language) sound.call(String(answer), language);
  else if (form === "sweep") sound.sweep();
  else if (form === "chips") sound.pay(0);
  classroom.flash(t("school.well-done"));
}
