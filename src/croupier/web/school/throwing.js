/** A throw at the practice table: the ball runs, and the trainee must say the right thing in time. */

/** @import { Turn } from "./answering.js" */
/** @import { Throw } from "./answers.js" */

import { chipIcon, colourLook } from "../cloth/chip.js";
import { remarkText } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { h, set, write } from "../ui/dom.js";
import { nextCourse } from "../wheel/course.js";
import { byChoice } from "./answering.js";
import { madeUpTable } from "./exhibit.js";

/** In milliseconds: a throw, a weak one, the moment of an incident, and the time that there is to call a no-spin. */
const FLIGHT = 13_000;
const WEAK_FLIGHT = 1600;
const INCIDENT = 1800;
const TO_REACT = 7000;
/** Where the betting closes at the drop, the call is still in time for so long after the ball has come to rest. */
const GRACE = 800;

/** @param {Turn} turn */
export function byThrow(turn) {
  const { question, part, exhibit, give, signal } = turn;
  const { direction, last, pocket, earliest, latest, incident, mishap } = /** @type {Throw} */ (question.throw);
  const [close] = Object.keys(part.options);
  const laps = h("p", { class: "laps" });
  const news = h("p", { class: "incident", role: "status" });

  function launch() {
    const since = Date.now();
    const quick = mishap === "too-few-laps";
    const deadline = since + (quick ? WEAK_FLIGHT : FLIGHT);
    const draw = { pocket, seed: since.toString(16).slice(-8) };
    const table = madeUpTable({
      direction,
      tally: [last],
      since,
      ...(mishap === "floating" ? { phase: "spinning", deadline: null } : { phase: "closed", deadline, quick, draw }),
    });
    const wheel = exhibit.showWheel(table);
    // The laps are counted even where the reader has asked that nothing move.
    const { motion, landing } = nextCourse(undefined, exhibit.house, table, since, false);
    const drops = landing?.knocks[0] ?? deadline;
    exhibit.rests = mishap ? 0 : deadline;
    const toGo = () => Math.abs(motion.at(drops).ball - motion.at(Math.min(Date.now(), drops)).ball);
    const isLate = () => {
      if (mishap) return Date.now() >= since + INCIDENT + TO_REACT;
      return latest === null ? Date.now() >= deadline + GRACE : toGo() < latest;
    };
    return { wheel, toGo, since, isLate };
  }

  let ball = launch();
  const isUnderWay = () => Date.now() - ball.since >= INCIDENT;
  // Nobody is late for a ball that ran while the page was out of sight.
  const again = () => {
    if (!document.hidden) ball = launch();
  };
  document.addEventListener("visibilitychange", again, { signal });

  const [options] = byChoice({
    ...turn,
    give: (said) => isUnderWay() && give(said === close && !mishap && ball.toGo() > earliest ? "early" : said),
  });

  let wasReading = false;

  function follow() {
    if (signal.aborted) return;
    // Nobody is late for a ball that ran behind the primer either.
    const isReading = document.querySelector("dialog[open]") !== null;
    if (wasReading && !isReading) again();
    wasReading = isReading;
    if (isReading) return void requestAnimationFrame(follow);
    if (ball.isLate()) return give("late");
    const happened = isUnderWay();
    const count = Math.ceil(ball.toGo());
    write(laps, count ? plural("school.laps", count) : t("school.dropped"));
    set(laps, { "data-laps": count, "data-spoilt": happened && (mishap === "ball-out" || mishap === "floating") });
    // Those who cannot see the count hear it when it starts to matter.
    set(laps, { role: count <= Math.ceil(earliest) + 1 ? "alert" : null });
    write(news, happened && incident ? remarkText(incident) : "");
    for (const button of options.querySelectorAll("button")) set(button, { "aria-disabled": !happened });
    if (happened && mishap && !ball.wheel.dataset.mishap) {
      ball.wheel.dataset.mishap = mishap;
      if (mishap === "object") ball.wheel.append(h("div", { class: "stray" }, chipIcon(colourLook("pink"))));
      if (mishap === "floating")
        ball.wheel.querySelector(".wheel-rotor")?.append(h("div", { class: "wheel-ball riding" }));
    }
    requestAnimationFrame(follow);
  }

  follow();
  return [laps, news, options];
}
