/** The practice table: a shift of a few rounds, with each mistake named as it is made, and again at the end. */

/** @import { Course, Question } from "./course.js" */
/** @import { Attempt } from "./marking.js" */

import { button, hint, row } from "../core/controls.js";
import { fill, h, write } from "../core/dom.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { Classroom, courseTitle } from "./classroom.js";
import { fetchPaper, newSeed, schoolAddress } from "./course.js";
import { figures, mistakes, score, showPage } from "./pages.js";
import { openPrimer } from "./primer.js";
import {
  attemptsAt,
  dropSitting,
  isNewTo,
  newSitting,
  noteAnswer,
  noteResult,
  sittingsOf,
  wasAsked,
} from "./progress.js";
import { worded } from "./wording.js";

/** @param {HTMLElement} root @param {Course} course @param {number | undefined} seed @param {AbortSignal} signal */
export async function showTable(root, course, seed, signal) {
  const kept = sittingsOf(course, "table").find((each) => seed === undefined || each.seed === seed);
  const dealt = seed ?? kept?.seed ?? newSeed();
  /** @type {Question[][]} */
  const rounds = await fetchPaper("shift", course, dealt);
  const all = rounds.flat();
  const isResumed = kept && wasAsked(kept, all);
  if (kept && !isResumed) dropSitting(kept);
  const sitting = isResumed ? kept : newSitting(course, "table", dealt, all);
  const { answers } = sitting;
  const title = t("school.title.table");
  const leave = () => {
    dropSitting(sitting);
    go("#school");
  };
  const room = new Classroom(course, { title, subject: "table", leave }, signal);
  fill(root, room.element);
  if (seed === undefined && !isResumed && isNewTo(course, "table")) await openPrimer(course, "table");

  let before = 0;
  for (const [nth, questions] of rounds.entries()) {
    write(room.gauge, t("school.round", { round: nth + 1, rounds: rounds.length }));
    for (const question of questions.slice(answers.length - before)) {
      const done = answers.slice(before);
      room.mark(questions.map((_, each) => (done[each] ? (done[each].right ? "right" : "wrong") : "")));
      const attempt = await room.ask(question);
      noteAnswer(sitting, attempt);
      if (attempt.right) acknowledge(room, attempt);
      else await room.explain(attempt);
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

/** The table sounds as it would: the dealer's words are spoken, and chips are swept and paid. @param {Classroom} room @param {Attempt} attempt */
function acknowledge(room, { question }) {
  const [{ form, language, answer }] = question.parts;
  if (language) sound.call(String(answer), language);
  else if (form === "sweep") sound.sweep();
  else if (form === "chips") sound.pay(0);
  room.flash(t("school.well-done"));
}
