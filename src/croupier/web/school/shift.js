/** The practice table: a shift of a few rounds, with each mistake named as it is made, and again at the end. */

/** @import { Classroom } from "./classroom.js" */
/** @import { Course, Question } from "./course.js" */
/** @import { Attempt } from "./marking.js" */

import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { button, hint, row } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { fetchPaper, schoolAddress } from "./course.js";
import { mistakes, score, showPage } from "./pages.js";
import { Practice } from "./practice.js";
import { attemptsAt, dropSitting, noteAnswer, noteResult } from "./progress.js";
import { courseTitle, worded } from "./wording.js";

/** @param {HTMLElement} root @param {Course} course @param {number | undefined} seed @param {AbortSignal} signal */
export async function showShift(root, course, seed, signal) {
  const practice = new Practice(course, "table", seed);
  /** @type {Question[][]} */
  const rounds = await fetchPaper("shift", course, practice.seed);
  if (signal.aborted) return;
  const all = rounds.flat();
  const { classroom, sitting } = await practice.begin(root, all, {}, signal);
  const { answers } = sitting;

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
    { title: t("school.title.table"), under: courseTitle(course) },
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
