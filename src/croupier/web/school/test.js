/** The table test: one paper against the clock, with no help, and a result to print. */

/** @import { Card, Course } from "./course.js" */
/** @import { Attempt } from "./marking.js" */

import { button, columns, field, form, hint, row, textInput } from "../core/controls.js";
import { fill, h, write } from "../core/dom.js";
import { request } from "../core/http.js";
import { go } from "../core/route.js";
import { closeSheets, confirmed, openSheet } from "../core/sheet.js";
import { locale, t } from "../core/text.js";
import { shareable } from "../party/qr.js";
import { Classroom, courseTitle } from "./classroom.js";
import { fetchPaper, newSeed, schoolAddress } from "./course.js";
import { figures, mistakes, score, showPage } from "./pages.js";
import { keepSettings, noteCard, noteResult, progress } from "./progress.js";
import { clock } from "./wording.js";

/** `pass` is the fewest right answers. @typedef {{ cards: Card[], seconds: number, pass: number }} Paper */
/** @typedef {{ course: Course, seed: number, paper: Paper, name: string, began: number, took: number, attempts: Attempt[] }} Sitting */

/** @param {HTMLElement} root @param {Course} course @param {number | undefined} seed @param {AbortSignal} signal */
export async function showTest(root, course, seed, signal) {
  // The address always names its paper, so that it can be passed on as it is.
  if (seed === undefined) return go(schoolAddress("test", course, newSeed()), { replace: true });
  /** @type {Paper} */
  const paper = await fetchPaper("test", course, seed);
  const name = textInput(progress().settings.name, { required: false, maxlength: 60, autocomplete: "name" });
  const start = async () => {
    keepSettings({ name: name.value.trim() });
    const sitting = { course, seed, paper, name: name.value.trim(), began: Date.now() };
    const attempts = await sit(root, sitting, signal);
    const took = Math.min(Date.now() - sitting.began, 1000 * paper.seconds);
    noteResult(course, "test", sitting.began, attempts);
    showResult(root, { ...sitting, attempts, took }, signal);
  };
  const share = async () => {
    const query = new URLSearchParams({ house: course.house.name, level: String(course.level), seed: String(seed) });
    const code = await request(`/web/school/test/link?${query}`);
    openSheet({ title: t("school.test.share") }, hint(t("school.test.share-means")), shareable(code));
  };
  showPage(
    root,
    { title: t("school.title.test"), under: paperTitle(course, seed) },
    h(
      "section",
      { class: "card" },
      figures(
        [t("school.test.questions"), String(paper.cards.length)],
        [t("school.test.time"), clock(1000 * paper.seconds)],
        [t("school.test.pass"), String(paper.pass)],
      ),
      h("p", {}, t("school.test.means")),
      form({ action: t("school.test.start"), submit: start }, field(t("school.test.name"), name)),
      row(button(t("school.test.share"), share)),
    ),
  );
}

/** @param {Course} course @param {number} seed */
function paperTitle(course, seed) {
  return `${courseTitle(course)} · ${t("school.test.paper", { seed })}`;
}

/**
 * What is not reached in time counts as wrong.
 * @param {HTMLElement} root @param {Pick<Sitting, "course" | "paper" | "began">} sitting @param {AbortSignal} signal
 */
async function sit(root, { course, paper: { cards, seconds }, began }, signal) {
  const leave = async () => {
    const question = {
      title: t("school.test.leave"),
      text: t("school.test.leave-means"),
      action: t("school.test.leave"),
    };
    if (await confirmed(question)) go("#school");
  };
  const room = new Classroom(course, { title: t("school.title.test"), skip: t("school.test.skip"), leave }, signal);
  fill(root, room.element);
  const left = () => began + 1000 * seconds - Date.now();
  const tick = () => (left() > 0 ? write(room.gauge, clock(left())) : room.skip());
  const timer = setInterval(tick, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();

  /** @type {Attempt[]} */
  const attempts = [];
  for (const card of cards) {
    const { question } = card;
    room.mark(cards.map((_, nth) => (nth < attempts.length ? "done" : "")));
    const attempt = left() > 0 ? await room.ask(question) : { question, given: [], right: false, time: 0 };
    if (left() > 0) noteCard(course, card, attempt);
    attempts.push(attempt);
  }
  clearInterval(timer);
  closeSheets();
  return attempts;
}

/** Printed, it loses its buttons and its colours. @param {HTMLElement} root @param {Sitting} sitting @param {AbortSignal} signal */
function showResult(root, sitting, signal) {
  const { course, seed, paper, name, began, took, attempts } = sitting;
  const right = attempts.filter((attempt) => attempt.right).length;
  const byDrill = course.drills.map((drill) => {
    const own = attempts.filter((_, nth) => paper.cards[nth].drill === drill);
    const cells = [
      score({ right: own.filter((attempt) => attempt.right).length, asked: own.length }),
      clock(own.reduce((total, { time }) => total + time, 0)),
    ];
    const head = h("th", { scope: "row" }, t(`school.title.${drill}`));
    return h("tr", {}, head, ...cells.map((cell) => h("td", { class: "figure" }, cell)));
  });
  /** @param {Attempt} attempt */
  const review = async (attempt) => {
    const [back, scrolled] = [new AbortController(), scrollY];
    const leave = () => {
      back.abort();
      showResult(root, sitting, signal);
      scrollTo(0, scrolled);
    };
    signal.addEventListener("abort", () => back.abort());
    const room = new Classroom(course, { title: t("school.title.test"), leave }, back.signal);
    fill(root, room.element);
    await room.review(attempt);
    leave();
  };
  const when = new Date(began).toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
  showPage(
    root,
    { title: t("school.title.test"), under: paperTitle(course, seed) },
    h(
      "section",
      { class: "card certificate" },
      h("h2", {}, t(right >= paper.pass ? "school.test.passed" : "school.test.failed")),
      h("p", {}, name && [h("bdi", {}, name), " · "], when),
      figures(
        [t("school.accuracy"), score({ right, asked: attempts.length })],
        [t("school.test.pass"), String(paper.pass)],
        [t("school.test.time"), `${clock(took)} / ${clock(1000 * paper.seconds)}`],
      ),
      h(
        "table",
        { class: "ledger" },
        columns([t("school.test.drill")], [t("school.accuracy"), t("school.test.time")]),
        h("tbody", {}, byDrill),
      ),
      row(
        button(t("school.test.print"), () => print(), { class: "button primary" }),
        button(t("school.test.another"), () => go(schoolAddress("test", course))),
      ),
    ),
    mistakes(course, attempts, (attempt) => button(t("school.show-me"), () => review(attempt))),
  );
}
