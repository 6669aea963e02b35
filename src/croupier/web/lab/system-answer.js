/** What the systems do on a fair wheel: sentences first, then charts, then the figures behind them. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Charts, Figure, Figures, Simulated, Tested } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { headlines } from "../charts/headlines.js";
import { formatted } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { button, columns, hint, row, waitingButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { load } from "../ui/loading.js";
import { fileButtons } from "./files.js";
import { shareLink } from "./links.js";
import { card, commandLine, ledger, reportButton, sentences, tellRefusal, warningList } from "./parts.js";
import { openReplay } from "./replay.js";
import { ask } from "./requests.js";
import { bandsChart, bankrollRange, endingsChart, lastingChart } from "./system-charts.js";
import { openWatching } from "./watching.js";
import { amount, chance, count, figureText, paragraph } from "./wording.js";

/** The sentences that explain the cost. A comparison leaves them out, and explains it once. */
const REASONS = ["simulation.edge_at_work", "simulation.odd_cents", "simulation.ahead_and_ruined"];
/** @type {Record<string, string>} */
const TONES = { p_ahead: "gain", p_ruin: "loss", expected_cost: "loss" };

/** @param {Experiment} experiment @param {Simulated} answer */
export function systemAnswer(experiment, answer) {
  const { titles } = experiment;
  const { systems, sessions } = answer;
  const headline = h(
    "div",
    { class: "lab-card lab-headline" },
    h("h2", { class: "caption" }, t(sessions ? "lab.sampled" : "lab.exact")),
    systems.length > 1 ? comparison(systems, titles) : [sentences(systems[0].said, titles[0]), tiles(systems[0])],
    warningList(answer.notes),
    systems.map(({ warnings }, nth) => warningList(warnings, titles[nth])),
    hint(t("lab.glossary")),
    row(
      button(t("lab.watch"), () => openWatching(experiment).catch(tellRefusal)),
      button(t("lab.replay"), () => openReplay(experiment)),
      waitingButton(t("lab.play-at-table"), async () =>
        (await load(() => import("../follow/from-lab.js"))).playAtTable(experiment),
      ),
    ),
  );
  const reseed = () => {
    experiment.seed += 1;
    experiment.changed();
  };
  const [overTime, endings, lasting] = chartCards(answer, titles);
  overTime.append(row(button(t("lab.other-spins"), reseed)));
  return [headline, overTime, endings, lasting, figuresCard(answer, titles), takeAway(experiment, answer)];
}

/** @param {Tested} system */
export function tiles({ figures }) {
  /** @type {(keyof Figures)[]} */
  const names = ["p_ahead", "p_ruin", figures.p_goal.value > 0 ? "p_goal" : "mean_staked", "expected_cost"];
  /** @param {keyof Figures} name @returns {[string, Child]} */
  const tile = (name) => [
    t(name === "expected_cost" ? "lab.brief.expected_cost" : `lab.figure.${name}`),
    h("span", { class: TONES[name] }, figureText(figures[name])),
  ];
  return headlines(...names.map(tile));
}

/** @param {Tested[]} systems @param {string[]} titles */
export function comparison(systems, titles) {
  const paragraphs = systems.map(({ said }, nth) => {
    const own = said.filter((each) => !REASONS.includes(each.code));
    return h("p", {}, paragraph(own, titles[nth]));
  });
  /** @type {(keyof Figures)[]} */
  const names = ["p_ahead", "p_ruin", "mean_staked", "expected_cost"];
  const rows = systems.map(({ figures }, nth) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, titles[nth])),
      names.map((name) => h("td", { class: "figure" }, figureText(figures[name]))),
    ),
  );
  const head = columns(
    [t("lab.system")],
    names.map((name) => t(`lab.brief.${name}`)),
  );
  const moral = systems.every(({ house_edge }) => house_edge > 0) && h("p", { class: "lab-lead" }, t("lab.moral"));
  return [
    h("div", { class: "lab-sentences" }, moral, paragraphs),
    ledger(t("lab.side-by-side"), head, h("tbody", {}, rows)),
  ];
}

/** @param {Simulated} answer @param {string[]} titles */
export function chartCards({ systems, opening }, titles) {
  const all = systems.map(({ charts }) => /** @type {Charts} */ (charts));
  const upward = bankrollRange(all, opening);
  const tallest = Math.max(...all.flatMap(({ endings }) => endings.bars.map(({ share }) => share)));
  /** @param {string} name @param {(nth: number, label: string) => Child} draw */
  const panels = (name, draw) => {
    const each = titles.map((title, nth) =>
      h("div", {}, titles.length > 1 && h("h3", {}, h("bdi", {}, title)), draw(nth, `${t(name)}: ${title}`)),
    );
    return h("div", { class: "lab-panels" }, each);
  };
  const [{ spins, playing, bands, gain, loss }] = all;
  const last = spins.length - 1;
  const first = { title: titles[0], spins: count(spins[last]), playing: chance(playing[last]) };
  const spread = { title: titles[0], low: amount(bands[25][last]), high: amount(bands[75][last]), spins: first.spins };
  return [
    card(
      t("lab.chart.bands"),
      h(
        "p",
        {},
        t("lab.point.bands", spread),
        " ",
        t(systems[0].house_edge > 0 ? "lab.point.falls" : "lab.point.no-fall"),
      ),
      panels("lab.chart.bands", (nth, label) => bandsChart(all[nth], opening, upward, label)),
    ),
    card(
      t("lab.chart.endings"),
      h(
        "p",
        {},
        t("lab.point.endings", {
          title: titles[0],
          ahead: figureText(systems[0].figures.p_ahead),
          opening: amount(opening),
        }),
        gain !== null && loss !== null && ` ${t("lab.point.sides", { gain: amount(gain), loss: amount(loss) })}`,
      ),
      panels("lab.chart.endings", (nth, label) => endingsChart(all[nth].endings, opening, label, { tallest })),
    ),
    card(t("lab.chart.lasting"), h("p", {}, t("lab.point.lasting", first)), lastingChart(all, titles)),
  ];
}

/** @param {Simulated} answer */
export function method({ sessions, stopped_early }) {
  if (!sessions) return t("lab.method.exact");
  return [plural("lab.method.sampled", sessions), stopped_early && t("lab.method.early")].filter(Boolean).join(" ");
}

/** @param {Simulated} answer @param {string[]} titles */
function figuresCard(answer, titles) {
  const { systems } = answer;
  /** @param {keyof Figures} name */
  const applies = (name) =>
    !["p_goal", "p_stopped"].includes(name) || systems.some(({ figures }) => figures[name].value);
  /** @param {Figure} figure */
  const cell = (figure) => {
    const [low, high] = (figure.interval ?? []).map((end) => formatted(end, figure.type));
    return h("td", { class: "figure" }, figureText(figure), low && h("small", {}, t("lab.interval", { low, high })));
  };
  const rows = /** @type {(keyof Figures)[]} */ (Object.keys(systems[0].figures)).filter(applies).map((name) =>
    h(
      "tr",
      { "data-figure": name },
      h("th", { scope: "row" }, t(`lab.figure.${name}`)),
      systems.map(({ figures }) => cell(figures[name])),
    ),
  );
  const table = ledger(t("lab.figures"), columns([t("lab.figure")], titles), h("tbody", {}, rows));
  return card(
    t("lab.figures"),
    table,
    hint(method(answer), Boolean(systems[0].figures.p_ahead.interval) && ` ${t("lab.method.ranges")}`),
  );
}

/** @param {Experiment} experiment @param {Simulated} answer */
function takeAway(experiment, { sessions, command }) {
  const question = experiment.question("simulate", sessions ? { sessions } : { exact: true });
  const files = fileButtons(experiment);
  return card(
    t("lab.take-away"),
    row(
      waitingButton(t("lab.share"), () => shareLink(experiment.address)),
      reportButton("croupier-report.html", experiment.signal, (asking, following) =>
        ask({ ...question, ...asking }, following),
      ),
      files,
    ),
    commandLine(command, files.length ? t("lab.command-files") : ""),
  );
}
