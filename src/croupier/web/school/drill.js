/** A round of one drill. What is missed comes back a little later in it, and in the rounds after. */

/** @import { Classroom } from "./classroom.js" */
/** @import { Study, Subject } from "./study.js" */
/** @import { Attempt } from "./marking.js" */
/** @import { Result } from "./progress.js" */

import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { sound } from "../sound/sound.js";
import { button, hint, row } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { figures } from "../ui/figures.js";
import { charts } from "./charts.js";
import { score, showPage } from "./pages.js";
import { Practice } from "./practice.js";
import { dropSitting, isSlow, noteAnswer, noteCard, noteResult, progress, weakCards } from "./progress.js";
import { fetchPaper, LEVELS, schoolAddress, sittingAddress } from "./study.js";
import { seconds, studyTitle } from "./wording.js";

const MOST_AGAIN = 4;
/** So many questions come between a miss and its second try. */
const BETWEEN = 3;

/**
 * @param {HTMLElement} root @param {Study} study @param {Subject} drill
 * @param {{ seed?: number, sitting?: number }} named With a seed, the round is the worksheet's, and nothing is mixed in.
 * With a sitting, its result is shown.
 * @param {AbortSignal} signal
 */
export async function showDrill(root, study, drill, { seed, sitting: began }, signal) {
  const result = progress().results.find((each) => each.kind === drill && each.began === began);
  if (result) return showResult(root, study, result);
  const practice = new Practice(study, drill, seed);
  const weak = seed === undefined ? weakCards(study, drill).slice(0, MOST_AGAIN) : [];
  const again = practice.kept?.again ?? weak.map(({ number }) => number);
  const query = [["drill", drill], ...again.map((each) => ["again", String(each)])];
  const { cards } = await fetchPaper("drill", study, practice.seed, query);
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
    if (!noteAnswer(sitting, attempt)) return go(location.hash);
    noteCard(study, card, attempt);
    noteResult(sitting, attempts);
    if (attempt.right) acknowledge(classroom, attempt);
    else await classroom.explain(attempt);
  }
  dropSitting(sitting);
  go(sittingAddress(sitting), { replace: true });
}

/** @param {Classroom} classroom @param {Attempt} attempt */
function acknowledge(classroom, attempt) {
  sound.chip();
  classroom.flash(t(isSlow(attempt) ? "school.right-slow" : "school.right", { time: seconds(attempt.time) }));
}

/** @param {HTMLElement} root @param {Study} study @param {Result} result */
function showResult(root, study, result) {
  const { kind, right, asked, time, par } = result;
  const verdict = right < asked - 1 ? "accuracy" : time > par ? "speed" : "fluent";
  const level = verdict === "fluent" && LEVELS.find((each) => each > study.level);
  const owed = weakCards(study, kind).length;
  const again = button(t("school.again"), () => go(schoolAddress(kind, study)), { class: "button primary" });
  showPage(
    root,
    { title: t(`school.title.${kind}`), under: studyTitle(study) },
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
      row(again, level && button(t("school.level-up", { level }), () => go(schoolAddress(kind, { ...study, level })))),
    ),
    charts(kind, study.level, t("school.progress")),
  );
}
