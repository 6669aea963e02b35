/**
 * The table test: one paper against the clock, with no help.
 *
 * A class may share one computer, so a paper's link always opens on its cover page. Starting the clock adds the sitting
 * to the address, and only that longer address leads to the pupil's own questions and result.
 */

/** @import { Paper } from "./answers.js" */
/** @import { Study } from "./study.js" */
/** @import { Sitting } from "./progress.js" */

import { clockTime } from "../cloth/countdown.js";
import { PASS_MARK } from "../constants.js";
import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { button, field, form, hint, row, textInput, waitingButton } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { shareable } from "../ui/qr.js";
import { closeSheets, confirmed, openSheet } from "../ui/sheet.js";
import { showCertificate } from "./certificate.js";
import { Classroom } from "./classroom.js";
import { showPage } from "./pages.js";
import {
  endSitting,
  isRunning,
  isStale,
  keepSitting,
  keptSitting,
  newSitting,
  noteAnswer,
  noteCard,
  noteEndedTests,
  parOf,
  tests,
  timeLeft,
} from "./progress.js";
import { fetchPaper, newSeed, schoolAddress, sittingAddress } from "./study.js";
import { studyTitle } from "./wording.js";

/** @typedef {{ root: HTMLElement, study: Study, seed: number, paper: Paper, signal: AbortSignal }} Exam */

/** @param {HTMLElement} root @param {Study} study @param {{ seed?: number, sitting?: number }} named @param {AbortSignal} signal */
export async function showTest(root, study, { seed, sitting: began }, signal) {
  if (seed === undefined) return showNoPaper(root, study);
  const paper = await fetchPaper("test", study, seed);
  if (signal.aborted) return;
  const exam = { root, study, seed, paper, signal };
  const address = schoolAddress("test", study, { seed, sitting: began });
  // It is read again after every stretch of questions, since another tab may have answered some.
  for (let sitting = keptSitting("test", began); sitting; sitting = keptSitting("test", began)) {
    if (sittingAddress(sitting) !== address) break;
    if (!isRunning(sitting)) {
      noteEndedTests();
      return showCertificate(exam, sitting);
    }
    await sit(exam, sitting);
  }
  showCover(exam);
}

/** A link that was cut short must not quietly set another paper than the class has. @param {HTMLElement} root @param {Study} study */
function showNoPaper(root, study) {
  const own = () => go(schoolAddress("test", study, { seed: newSeed() }));
  showPage(
    root,
    { title: t("school.title.test"), under: studyTitle(study) },
    h(
      "section",
      { class: "card" },
      h("p", {}, t("school.test.no-paper")),
      row(button(t("school.test.own-paper"), own)),
    ),
  );
}

/** @param {Exam} exam */
function showCover({ root, study, seed, paper }) {
  const questions = paper.cards.map(({ question }) => question);
  const name = textInput("", { required: false, maxlength: 60, autocomplete: "off" });
  const start = () => {
    const blank = newSitting(study, "test", seed, questions);
    const deadline = blank.began + 1000 * paper.seconds;
    keepSitting({ ...blank, name: name.value.trim(), deadline, par: parOf(questions) });
    go(sittingAddress(blank), { replace: true });
  };
  /** @param {Sitting} sitting */
  const goOn = (sitting) =>
    button(t("school.test.go-on", { name: sitting.name || t("school.results.unnamed") }), () =>
      go(sittingAddress(sitting), { replace: true }),
    );
  showPage(
    root,
    { title: t("school.title.test"), under: studyTitle(study, seed) },
    h(
      "section",
      { class: "card" },
      figures(
        [t("school.test.questions"), String(paper.cards.length)],
        [t("school.test.time"), clockTime(1000 * paper.seconds)],
        [t("school.test.pass"), String(PASS_MARK)],
      ),
      h("p", {}, t("school.test.means")),
      form({ action: t("school.test.start"), submit: start }, field(t("school.test.name"), name)),
      row(
        ...tests().filter(isRunning).map(goOn),
        shareButton(study, seed),
        button(t("school.title.results"), () => go(schoolAddress("results", study))),
      ),
    ),
  );
}

/** @param {Study} study @param {number} seed */
export function shareButton(study, seed) {
  return waitingButton(t("school.test.share"), async () => {
    const code = await fetchPaper("test/link", study, seed);
    openSheet({ title: t("school.test.share") }, hint(t("school.test.share-means")), shareable(code));
  });
}

/**
 * Ask the questions that are left. This ends with the last answer or the time, when the pupil leaves the test, or when
 * another tab changes the sitting.
 * @param {Exam} exam @param {Sitting} sitting
 */
async function sit({ root, study, paper: { cards }, signal }, sitting) {
  const leave = async () => {
    const title = t("school.test.leave");
    if (!(await confirmed({ title, text: t("school.test.leave-means"), action: title }))) return;
    endSitting(sitting);
    classroom.skip();
  };
  const over = new AbortController();
  signal.addEventListener("abort", () => over.abort(), { signal: over.signal });
  const options = { title: t("school.title.test"), skip: t("school.test.skip"), leave };
  const classroom = new Classroom(study, options, over.signal);
  fill(root, classroom.element);
  const tick = () => (timeLeft(sitting) > 0 ? write(classroom.gauge, clockTime(timeLeft(sitting))) : classroom.skip());
  const timer = setInterval(tick, 200);
  over.signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("storage", () => isStale(sitting) && classroom.skip(), { signal: over.signal });
  tick();

  for (const card of cards.slice(sitting.answers.length)) {
    classroom.mark(cards.length, sitting.answers, { secret: true });
    const attempt = await classroom.ask(card.question);
    if (timeLeft(sitting) <= 0 || !noteAnswer(sitting, attempt)) break;
    noteCard(study, card, attempt);
  }
  over.abort();
  closeSheets();
}
