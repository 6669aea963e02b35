/** The practice table: a shift of a few rounds, with each mistake named as it is made, and again at the end. */

/** @import { Classroom } from "./classroom.js" */
/** @import { Study } from "./study.js" */
/** @import { Attempt } from "./marking.js" */

import { remarkText } from "../core/remarks.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { button, hint, row } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { mistakes, score, showPage } from "./pages.js";
import { Practice } from "./practice.js";
import { attemptsAt, endSitting, keptSitting, noteAnswer, noteResult, wasAsked } from "./progress.js";
import { fetchPaper, schoolAddress, sittingAddress } from "./study.js";
import { studyTitle } from "./wording.js";

/** @param {HTMLElement} root @param {Study} study @param {{ seed?: number, sitting?: number }} named @param {AbortSignal} signal */
export async function showShift(root, study, { seed, sitting: began }, signal) {
  const practice = new Practice(study, "table", seed);
  const { rounds } = await fetchPaper("shift", study, practice.seed);
  if (signal.aborted) return;
  const all = rounds.flat();
  const finished = keptSitting("table", began);
  if (finished && wasAsked(finished, all)) return showResult(root, study, attemptsAt(finished, all));
  const { classroom, sitting } = await practice.begin(root, all, {}, signal);
  const { answers } = sitting;

  let before = 0;
  for (const [nth, questions] of rounds.entries()) {
    write(classroom.gauge, t("school.round", { round: nth + 1, rounds: rounds.length }));
    for (const question of questions.slice(answers.length - before)) {
      classroom.mark(questions.length, answers.slice(before));
      const attempt = await classroom.ask(question);
      if (!noteAnswer(sitting, attempt)) return go(location.hash);
      if (attempt.right) acknowledge(classroom, attempt);
      else await classroom.explain(attempt);
    }
    before += questions.length;
    noteResult(sitting, attemptsAt(sitting, all.slice(0, before)));
  }
  endSitting(sitting);
  go(sittingAddress(sitting), { replace: true });
}

/** @param {HTMLElement} root @param {Study} study @param {Attempt[]} attempts */
function showResult(root, study, attempts) {
  const wrong = attempts.filter(({ right }) => !right).length;
  showPage(
    root,
    { title: t("school.title.table"), under: studyTitle(study) },
    h(
      "section",
      { class: "card" },
      h("h2", {}, wrong ? plural("school.shift.mistakes", wrong) : t("school.shift.clean")),
      figures([t("school.accuracy"), score({ right: attempts.length - wrong, asked: attempts.length })]),
      row(button(t("school.shift.again"), () => go(schoolAddress("table", study)), { class: "button primary" })),
    ),
    mistakes(attempts, ({ question }) => question.steps.map(({ text }) => hint(remarkText(text)))),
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
