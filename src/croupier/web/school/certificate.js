/** The result of one table test, with its mistakes. Printed, it is that pupil's alone, without buttons or colours. */

/** @import { Attempt } from "./marking.js" */
/** @import { Sitting } from "./progress.js" */
/** @import { Exam } from "./test.js" */

import { clockTime } from "../cloth/countdown.js";
import { PASS_MARK } from "../constants.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { button, columns, row } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { Classroom } from "./classroom.js";
import { mistakes, score, showPage } from "./pages.js";
import { attemptsAt, tests, wasAsked } from "./progress.js";
import { newSeed, schoolAddress } from "./study.js";
import { studyTitle, verdict, when } from "./wording.js";

/** Which try at its paper a sitting was, among those under the same name. @param {Sitting} sitting */
export function tryNumber({ house, level, seed, name, began }) {
  const ofThePaper = tests().filter((each) => each.house === house && each.level === level && each.seed === seed);
  return ofThePaper.filter((each) => each.name?.toLowerCase() === name?.toLowerCase() && each.began <= began).length;
}

/** @param {Exam} exam @param {Sitting} sitting */
export function showCertificate(exam, sitting) {
  const { root, study, seed, paper, signal } = exam;
  const questions = paper.cards.map(({ question }) => question);
  const { name, began, latest, ended, deadline = latest } = sitting;
  const attempts = attemptsAt(sitting, questions);
  const unanswered = sitting.key.length - sitting.answers.length;
  const took = (unanswered ? (ended ?? deadline) : latest) - began;
  const right = attempts.filter((attempt) => attempt.right).length;
  const tries = tryNumber(sitting);
  const byDrill = study.drills.map((drill) => {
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
      showCertificate(exam, sitting);
      scrollTo(0, scrolled);
    };
    signal.addEventListener("abort", () => back.abort());
    const classroom = new Classroom(study, { title: t("school.title.test"), leave }, back.signal);
    fill(root, classroom.element);
    await classroom.review(attempt);
    leave();
  };
  showPage(
    root,
    { title: t("school.title.test"), under: studyTitle(study, seed) },
    h(
      "section",
      { class: "card certificate" },
      h("h2", {}, verdict(right)),
      unanswered > 0 && h("p", {}, plural(ended ? "school.test.left" : "school.test.out-of-time", unanswered)),
      tries > 1 && h("p", {}, t("school.test.try", { tries })),
      h("p", {}, name && [h("bdi", {}, name), " · "], when(began, "long")),
      figures(
        [t("school.accuracy"), score({ right, asked: attempts.length })],
        [t("school.test.pass"), String(PASS_MARK)],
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
        button(t("school.test.another"), () => go(schoolAddress("test", study, { seed: newSeed() }))),
        button(t("school.test.resit"), () => go(schoolAddress("test", study, { seed }))),
        button(t("school.title.results"), () => go(schoolAddress("results", study))),
      ),
    ),
    wasAsked(sitting, questions) && mistakes(attempts, (attempt) => button(t("school.show-me"), () => review(attempt))),
  );
}
