/** The table test: one paper against the clock, with no help, and a result to print. */

/** @import { Card, Course, Question } from "./course.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Sitting } from "./progress.js" */

import { clockTime } from "../cloth/countdown.js";
import { go } from "../core/route.js";
import { locale, plural, t } from "../core/text.js";
import { button, columns, field, form, hint, row, textInput, waitingButton } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { shareable } from "../ui/qr.js";
import { closeSheets, confirmed, openSheet } from "../ui/sheet.js";
import { Classroom } from "./classroom.js";
import { fetchPaper, newSeed, schoolAddress } from "./course.js";
import { mistakes, score, showPage } from "./pages.js";
import {
  attemptsAt,
  dropSitting,
  keepSettings,
  keepSitting,
  newSitting,
  noteAnswer,
  noteCard,
  noteResult,
  progress,
  sittingsOf,
  wasAsked,
} from "./progress.js";
import { courseTitle } from "./wording.js";

/** `pass` is the fewest right answers. @typedef {{ cards: Card[], seconds: number, pass: number }} Paper */
/** @typedef {{ root: HTMLElement, course: Course, seed: number, paper: Paper, questions: Question[], signal: AbortSignal }} Exam */

/** @param {HTMLElement} root @param {Course} course @param {number | undefined} seed @param {AbortSignal} signal */
export async function showTest(root, course, seed, signal) {
  const sittings = sittingsOf(course, "test");
  // The address always names its paper, so that it can be passed on as it is.
  if (seed === undefined)
    return go(schoolAddress("test", course, sittings.find(isRunning)?.seed ?? newSeed()), { replace: true });
  /** @type {Paper} */
  const paper = await fetchPaper("test", course, seed);
  if (signal.aborted) return;
  const exam = { root, course, seed, paper, questions: paper.cards.map(({ question }) => question), signal };
  const kept = sittings.find((each) => each.seed === seed);
  return kept ? goOn(exam, kept) : showCover(exam);
}

/** @param {Sitting} sitting */
function timeLeft({ deadline = 0 }) {
  return deadline - Date.now();
}

/** @param {Sitting} sitting */
function isRunning(sitting) {
  return sitting.answers.length < sitting.key.length && timeLeft(sitting) > 0;
}

/** From wherever a sitting has got to, to its result. @param {Exam} exam @param {Sitting} sitting */
async function goOn(exam, sitting) {
  if (isRunning(sitting)) await sit(exam, sitting);
  if (!progress().results.some(({ began }) => began === sitting.began))
    noteResult(exam.course, "test", sitting.began, attemptsAt(sitting, exam.questions));
  showResult(exam, sitting);
}

/** @param {Exam} exam */
function showCover(exam) {
  const { root, course, seed, paper, questions } = exam;
  const name = textInput(progress().settings.name, { required: false, maxlength: 60, autocomplete: "name" });
  const start = () => {
    const blank = newSitting(course, "test", seed, questions);
    const sitting = { ...blank, name: name.value.trim(), deadline: blank.began + 1000 * paper.seconds };
    keepSettings({ name: sitting.name });
    keepSitting(sitting);
    return goOn(exam, sitting);
  };
  showPage(
    root,
    { title: t("school.title.test"), under: courseTitle(course, seed) },
    h(
      "section",
      { class: "card" },
      figures(
        [t("school.test.questions"), String(paper.cards.length)],
        [t("school.test.time"), clockTime(1000 * paper.seconds)],
        [t("school.test.pass"), String(paper.pass)],
      ),
      h("p", {}, t("school.test.means")),
      form({ action: t("school.test.start"), submit: start }, field(t("school.test.name"), name)),
      row(shareButton(course, seed)),
    ),
  );
}

/** @param {Course} course @param {number} seed */
export function shareButton(course, seed) {
  return waitingButton(t("school.test.share"), async () => {
    const code = await fetchPaper("test/link", course, seed);
    openSheet({ title: t("school.test.share") }, hint(t("school.test.share-means")), shareable(code));
  });
}

/** It ends with the last answer, or with the time. @param {Exam} exam @param {Sitting} sitting */
async function sit({ root, course, paper: { cards }, signal }, sitting) {
  const leave = async () => {
    const question = {
      title: t("school.test.leave"),
      text: t("school.test.leave-means"),
      action: t("school.test.leave"),
    };
    if (!(await confirmed(question))) return;
    dropSitting(sitting);
    go("#school");
  };
  const classroom = new Classroom(
    course,
    { title: t("school.title.test"), skip: t("school.test.skip"), leave },
    signal,
  );
  fill(root, classroom.element);
  const left = () => timeLeft(sitting);
  const tick = () => (left() > 0 ? write(classroom.gauge, clockTime(left())) : classroom.skip());
  const timer = setInterval(tick, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();

  for (const card of cards.slice(sitting.answers.length)) {
    classroom.mark(cards.length, sitting.answers, { secret: true });
    const attempt = await classroom.ask(card.question);
    if (left() <= 0) break;
    noteCard(course, card, attempt);
    noteAnswer(sitting, attempt);
  }
  clearInterval(timer);
  closeSheets();
}

/** Printed, it loses its buttons and its colours. @param {Exam} exam @param {Sitting} sitting */
function showResult(exam, sitting) {
  const { root, course, seed, paper, questions, signal } = exam;
  const { name, began, latest, deadline = latest } = sitting;
  const attempts = attemptsAt(sitting, questions);
  const unanswered = sitting.key.length - sitting.answers.length;
  const took = (unanswered ? deadline : latest) - began;
  const right = attempts.filter((attempt) => attempt.right).length;
  const tries = sittingsOf(course, "test").filter((each) => each.seed === seed && each.name === name).length;
  const byDrill = course.drills.map((drill) => {
    const own = attempts.filter((_, nth) => paper.cards[nth].drill === drill);
    const cells = [
      score({ right: own.filter((attempt) => attempt.right).length, asked: own.length }),
      clockTime(own.reduce((total, { time }) => total + time, 0)),
    ];
    const head = h("th", { scope: "row" }, t(`school.title.${drill}`));
    return h("tr", {}, head, ...cells.map((cell) => h("td", { class: "figure" }, cell)));
  });
  /** @param {Attempt} attempt */
  const review = async (attempt) => {
    const [back, scrolled] = [new AbortController(), scrollY];
    const leave = () => {
      back.abort();
      showResult(exam, sitting);
      scrollTo(0, scrolled);
    };
    signal.addEventListener("abort", () => back.abort());
    const classroom = new Classroom(course, { title: t("school.title.test"), leave }, back.signal);
    fill(root, classroom.element);
    await classroom.review(attempt);
    leave();
  };
  showPage(
    root,
    { title: t("school.title.test"), under: courseTitle(course, seed) },
    h(
      "section",
      { class: "card certificate" },
      h("h2", {}, verdict(paper, right)),
      unanswered > 0 && h("p", {}, plural("school.test.out-of-time", unanswered)),
      tries > 1 && h("p", {}, t("school.test.try", { tries })),
      h("p", {}, name && [h("bdi", {}, name), " · "], when(began, "long")),
      figures(
        [t("school.accuracy"), score({ right, asked: attempts.length })],
        [t("school.test.pass"), String(paper.pass)],
        [t("school.test.time"), `${clockTime(took)} / ${clockTime(deadline - began)}`],
      ),
      h(
        "table",
        { class: "ledger" },
        columns([t("school.test.drill")], [t("school.accuracy"), t("school.test.time")]),
        h("tbody", {}, byDrill),
      ),
      row(
        button(t("school.test.print"), () => print(), { class: "button primary" }),
        button(t("school.test.another"), () => go(schoolAddress("test", course, newSeed()))),
        button(t("school.test.resit"), () => showCover(exam)),
      ),
    ),
    register(exam),
    wasAsked(sitting, questions) &&
      mistakes(course, attempts, (attempt) => button(t("school.show-me"), () => review(attempt))),
  );
}

/** Every sitting of this paper in this browser, if there were several: pupils who share it, or one who tried again. @param {Exam} exam */
function register({ course, seed, paper }) {
  const sittings = sittingsOf(course, "test").filter((each) => each.seed === seed && !isRunning(each));
  const rows = sittings.reverse().map(({ name, began, answers, key }) => {
    const right = answers.filter((answer) => answer.right).length;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, name), hint(when(began, "short"))),
      h("td", {}, verdict(paper, right)),
      h("td", { class: "figure" }, score({ right, asked: key.length })),
    );
  });
  const head = columns([t("school.name"), t("school.test.result")], [t("school.accuracy")]);
  return (
    rows.length > 1 &&
    h(
      "section",
      { class: "card register" },
      h("h2", {}, t("school.test.register")),
      h("table", { class: "ledger" }, head, h("tbody", {}, rows)),
    )
  );
}

/** @param {Paper} paper @param {number} right */
function verdict({ pass }, right) {
  return t(right >= pass ? "school.test.passed" : "school.test.failed");
}

/** @param {number} time @param {"long" | "short"} dateStyle */
function when(time, dateStyle) {
  return new Date(time).toLocaleString(locale, { dateStyle, timeStyle: "short" });
}
