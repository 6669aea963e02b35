/** Three lessons, each a link to hand out. A pupil changes one or two things, and the lab answers. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Charts, Simulated } from "./answers.js" */
/** @import { Lab } from "./experiment.js" */

import { percent } from "../core/money.js";
import { t } from "../core/text.js";
import { betName, wheelName } from "../core/wording.js";
import { hint, row, waitingButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { answerPane } from "./answer-pane.js";
import { shareLink } from "./links.js";
import { card, commandLine, sentences, switcher } from "./parts.js";
import { ask } from "./requests.js";
import { Run } from "./run.js";
import { chartCards, comparison, tiles } from "./system-answer.js";
import { settlingChart } from "./system-charts.js";
import { count, figureText, method, systemTitle } from "./wording.js";

/** @typedef {Record<string, string>} Picked */
/**
 * @typedef {object} Lesson
 * @property {Record<string, string[]>} choices
 * @property {Picked} usual
 * @property {(picked: Picked) => { house: string, systems: string[], terms: Record<string, string | number>, charts?: boolean }[]} questions
 * @property {(answers: Simulated[], picked: Picked, lab: Lab) => Child} show
 * @property {(answers: Simulated[]) => string} why The explanation, which must be true of the figures that are shown.
 */

const WHEELS = { "no-zero": "no-zero", european: "single-zero", american: "double-zero" };
const TABLE_MAXIMUM = 1000;
const RED_LOSES = 19 / 37;

/** @type {Record<string, Lesson>} */
const LESSONS = {
  average: {
    choices: { on: ["red", "dozen 1", "17"], spins: ["100", "1000", "10000"] },
    usual: { on: "red", spins: "1000" },
    why: () => t("lab.lesson.average.why"),
    // With a bankroll of a unit a spin, nobody runs out.
    questions: ({ on, spins }) => [
      { house: "european", systems: ["flat"], terms: { on, bankroll: spins, spins: Number(spins) } },
    ],
    show: ([{ systems, opening }], { spins }) => {
      const [{ figures, house_edge, charts }] = systems;
      const values = {
        spins: count(Number(spins)),
        edge: percent(house_edge),
        ahead: figureText(figures.p_ahead),
        cost: figureText(figures.expected_cost),
      };
      return [
        h(
          "div",
          { class: "lab-card lab-headline" },
          h("p", { class: "lab-lead" }, t("lab.lesson.average.answer", values)),
        ),
        card(
          t("lab.lesson.average.chart"),
          h("p", {}, t("lab.lesson.average.point", values)),
          settlingChart(/** @type {Charts} */ (charts), opening, house_edge),
        ),
      ];
    },
  },
  ruin: {
    choices: { bankroll: ["10", "20", "50", "100"], unit: ["1", "5", "10"] },
    usual: { bankroll: "20", unit: "1" },
    why: () => t("lab.lesson.ruin.why"),
    questions: ({ bankroll, unit }) =>
      Object.keys(WHEELS).map((house) => ({
        house,
        systems: ["flat"],
        terms: { bankroll, unit, goal: String(2 * Number(bankroll)) },
        charts: false,
      })),
    show: (answers, { bankroll }) => {
      const all = answers.map(({ systems }) => systems[0].figures);
      const [none, one, two] = all.map(({ p_goal }) => figureText(p_goal));
      const bars = Object.values(WHEELS).map((wheel, nth) => {
        const { p_goal, p_ruin, mean_spins } = all[nth];
        const values = { goal: figureText(p_goal), ruin: figureText(p_ruin), spins: figureText(mean_spins) };
        return h(
          "div",
          { class: "lab-odds" },
          h("h3", {}, wheelName(wheel)),
          h("div", { "aria-hidden": true }, h("i", { style: { width: `${100 * p_goal.value}%` } })),
          h("p", {}, t("lab.lesson.ruin.bar", values)),
        );
      });
      const values = { bankroll, goal: 2 * Number(bankroll), none, one, two };
      return [
        h(
          "div",
          { class: "lab-card lab-headline" },
          h("p", { class: "lab-lead" }, t("lab.lesson.ruin.answer", values)),
        ),
        card(t("lab.lesson.ruin.chart"), bars),
      ];
    },
  },
  doubling: {
    choices: { bankroll: ["100", "1000", "10000"], spins: ["10", "100", "1000"] },
    usual: { bankroll: "1000", spins: "100" },
    why: ([answer]) => whyDoublingFails(answer),
    questions: ({ bankroll, spins }) => [
      {
        house: "european",
        systems: ["martingale", "flat"],
        terms: { bankroll, spins: Number(spins), max_bet: String(TABLE_MAXIMUM) },
      },
    ],
    show: ([answer]) => {
      const titles = ["martingale", "flat"].map(systemTitle);
      const [doubling] = answer.systems;
      const [overTime, endings] = chartCards({ ...answer, systems: [doubling] }, titles.slice(0, 1));
      return [
        h("div", { class: "lab-card lab-headline" }, sentences(doubling.said, titles[0]), tiles(doubling)),
        endings,
        overTime,
        card(t("lab.lesson.doubling.beside"), comparison(answer.systems, titles)[1]),
      ];
    },
  },
};

/** The run of losses that this bankroll cannot survive, and how doubling compares with flat betting. @param {Simulated} answer */
function whyDoublingFails({ systems: [doubling, flat], opening }) {
  let [losses, lost, next] = [0, 0, 1];
  while (next <= Math.min(opening - lost, TABLE_MAXIMUM)) [losses, lost, next] = [losses + 1, lost + next, 2 * next];
  const run = { losses, lost: count(lost), next: count(next), once_in: count(RED_LOSES ** -losses) };
  const stakesMore = doubling.figures.mean_staked.value > flat.figures.mean_staked.value;
  return [
    t("lab.lesson.doubling.run", run),
    t(next > TABLE_MAXIMUM ? "lab.lesson.doubling.at-maximum" : "lab.lesson.doubling.out-of-money", run),
    t(stakesMore ? "lab.lesson.doubling.stakes-more" : "lab.lesson.doubling.stakes-less"),
  ].join(" ");
}

/** @param {Lab} lab @param {URLSearchParams} address */
export function lessonScreen(lab, address) {
  const name = address.get("lesson") ?? "";
  if (!Object.hasOwn(LESSONS, name)) return lessonList();
  const { choices, usual, questions, show, why } = LESSONS[name];
  const picked = Object.fromEntries(
    Object.entries(choices).map(([key, values]) => [
      key,
      values.find((value) => value === address.get(key)) ?? usual[key],
    ]),
  );
  const link = () => new URLSearchParams({ lab: "lesson", lesson: name, ...picked });
  /** @type {Run<Simulated[]>} */
  const run = new Run(lab.signal);
  const put = () => {
    const asked = questions(picked);
    run.ask(async (following) => {
      const answers = [];
      // One at a time, so that a pupil takes one place in the queue.
      for (const question of asked) answers.push(await ask({ kind: "simulate", ...question }, following));
      return answers;
    });
  };
  const switchers = Object.entries(choices).map(([key, values]) => {
    /** @param {string} value */
    const choose = (value) => {
      picked[key] = value;
      history.replaceState(history.state, "", `#${link()}`);
      put();
    };
    /** @type {[string, string][]} */
    const options = values.map((value) => [value, key === "on" ? betName(value) : count(Number(value))]);
    const label = t(key === "unit" ? "lab.lesson.stake" : `lab.terms.${key}`);
    return h("div", { class: "field" }, h("span", {}, label), switcher(label, options, picked[key], choose));
  });

  /** @param {Simulated[]} answers */
  const closing = (answers) => {
    const nth = Math.floor(answers.length / 2);
    const { house, systems, terms } = questions(picked)[nth];
    const further = new URLSearchParams([
      ["lab", "system"],
      ["house", house],
      ...systems.map((each) => ["system", each]),
      ...Object.entries(terms).map(([key, value]) => [key, String(value)]),
    ]);
    return card(
      t("lab.lesson.why"),
      h("p", {}, why(answers)),
      h("p", {}, h("b", {}, t("lab.lesson.try")), " ", t(`lab.lesson.${name}.try`)),
      row(h("a", { class: "button", href: `#${further}` }, t("lab.lesson.further"))),
      hint(method(answers[nth])),
      commandLine(answers.map(({ command }) => command)),
    );
  };
  const pane = answerPane(run, (answers) => [show(answers, picked, lab), closing(answers)].flat(2));
  put();
  const question = h(
    "div",
    { class: "lab-card lab-question" },
    h("h2", {}, t(`lab.lesson.${name}`)),
    h("p", {}, t(`lab.lesson.${name}.setting`)),
    h(
      "div",
      { class: "form" },
      switchers,
      waitingButton(t("lab.share"), () => shareLink(link())),
    ),
  );
  return h("div", { class: "lab-columns" }, question, pane);
}

function lessonList() {
  const items = Object.keys(LESSONS).map((name) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "lab-card", href: `#lab=lesson&lesson=${name}` },
        h("h2", {}, t(`lab.lesson.${name}`)),
        h("p", {}, t(`lab.lesson.${name}.asks`)),
      ),
    ),
  );
  return h(
    "div",
    { class: "lab-alone" },
    h("p", { class: "lab-opening" }, t("lab.lessons")),
    h("ol", { class: "lab-lessons" }, items),
  );
}
