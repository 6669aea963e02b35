/** What the systems do on a fair wheel or a biased one: sentences first, then charts, then the figures behind them. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Charts, Figure, Figures, Simulated, Tested } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { headlines } from "../charts/headlines.js";
import { formatted, remarkText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { button, columns, hint, row, waitingButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { load } from "../ui/loading.js";
import { fileButtons } from "./files.js";
import { shareLink } from "./links.js";
import { card, commandLine, ledger, reportButton, sentences, tellRefusal, warningList } from "./parts.js";
import { openReplay } from "./replay.js";
import { ask } from "./requests.js";
import { bandsChart, bankrollRange, endingsChart, lastingChart } from "./system-charts.js";
import { openVarying } from "./varying.js";
import { openWatching } from "./watching.js";
import { amount, chance, count, figureText, method, paragraph, sentence } from "./wording.js";

/** The sentences that explain the cost. A comparison leaves them out, and explains it once. */
const REASONS = ["simulation.edge_at_work", "simulation.odd_cents", "simulation.ahead_and_ruined"];
/** The sentences about the best play that are the same for every system. A comparison has them once. */
const BEST_CHANCES = ["best.chance", "best.no_chance"];
const RANKED = ["final", "largest_stake", "peak", "lowest", "drawdown", "losing_run"];
const RANKS = [5, 50, 95, 99];
/** @type {Record<string, string>} */
const TONES = { p_ahead: "gain", p_ruin: "loss", expected_cost: "loss" };

/** @param {Experiment} experiment @param {Simulated} answer */
export function systemAnswer(experiment, answer) {
  const { titles } = experiment;
  const { systems, sessions, wheel } = answer;
  const compareBest = () => {
    experiment.systems.push("best");
    experiment.changed();
  };
  const offersBest =
    Boolean(systems[0].p_goal_best) &&
    !experiment.systems.includes("best") &&
    systems.length < experiment.catalogue.most_compared;
  const headline = h(
    "div",
    { class: "lab-card lab-headline" },
    h("h2", { class: "caption" }, t(sessions ? "lab.sampled" : "lab.exact")),
    wheel && h("p", {}, sentence(wheel)),
    systems.length > 1
      ? comparison(systems, titles, Boolean(wheel))
      : [sentences(systems[0].said, titles[0]), tiles(systems[0])],
    warningList(answer.notes),
    systems.map(({ warnings }, nth) => warningList(warnings, titles[nth])),
    hint(t("lab.glossary")),
    row(
      button(t("lab.watch"), () => openWatching(experiment).catch(tellRefusal)),
      button(t("lab.replay"), () => openReplay(experiment)),
      waitingButton(t("lab.play-at-table"), async () =>
        (await load(() => import("../follow/from-lab.js"))).playAtTable(experiment),
      ),
      button(t("lab.vary"), () => openVarying(experiment)),
      offersBest && button(t("lab.compare-best"), compareBest),
    ),
  );
  const reseed = () => {
    experiment.seed += 1;
    experiment.changed();
  };
  const [overTime, endings, lasting] = chartCards(answer, titles);
  overTime.append(row(button(t("lab.other-spins"), reseed)));
  return [
    headline,
    overTime,
    endings,
    lasting,
    ranksCard(answer, titles),
    figuresCard(answer, titles),
    takeAway(experiment, answer),
  ];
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
export function comparison(systems, titles, isBiased = false) {
  const paragraphs = systems.map(({ said }, nth) => {
    const own = said.filter((each) => ![...REASONS, ...BEST_CHANCES].includes(each.code));
    return h("p", {}, paragraph(own, titles[nth]));
  });
  /** @type {(keyof Figures)[]} */
  const names = ["p_ahead", "p_ruin", "mean_staked", "expected_cost"];
  if (systems.some(({ figures }) => figures.p_goal.value > 0)) names.unshift("p_goal");
  const best = systems.flatMap(({ said }) => said).find(({ code }) => BEST_CHANCES.includes(code));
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
  const moral = isBiased
    ? t("simulated.moral.biased")
    : systems.every(({ house_edge }) => house_edge > 0) && t("lab.moral");
  return [
    h(
      "div",
      { class: "lab-sentences" },
      moral && h("p", { class: "lab-lead" }, moral),
      paragraphs,
      best && h("p", {}, sentence(best)),
    ),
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
  const [last, edge] = [spins.length - 1, systems[0].house_edge];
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
        t(edge > 0 ? "lab.point.falls" : edge < 0 ? "lab.point.rises" : "lab.point.no-fall"),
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

/** The percentiles of the final bankroll, the largest stake, the peak, the lowest point and the like. @param {Simulated} answer @param {string[]} titles */
function ranksCard({ systems, sessions }, titles) {
  const title = t("simulated.heading.percentiles");
  const tables = systems.map(({ percentiles }, nth) => {
    const rows = RANKED.filter((name) => name in percentiles).map((name) =>
      h(
        "tr",
        { "data-ranked": name },
        h("th", { scope: "row" }, t(`simulated.ranked.${name}`)),
        RANKS.map((rank) => h("td", { class: "figure" }, count(percentiles[name][rank], 2))),
      ),
    );
    const head = columns(
      [systems.length > 1 ? titles[nth] : t("lab.figure")],
      RANKS.map((rank) => formatted(rank / 100, "percent0")),
    );
    return ledger(`${title}: ${titles[nth]}`, head, h("tbody", {}, rows));
  });
  const fewest = Math.min(...systems.map(({ extremes_from }) => extremes_from ?? 0));
  const notes = [
    t("lab.ranks.means"),
    systems.some(({ percentiles }) => RANKED.some((name) => !(name in percentiles))) && t("lab.ranks.left-out"),
    fewest < (sessions ?? 0) &&
      remarkText({ code: "simulated.percentiles.first_sessions", details: { sessions: fewest } }),
  ];
  return card(title, tables, hint(notes.filter(Boolean).join(" ")));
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
function takeAway(experiment, { sessions, command, files: more }) {
  const question = experiment.question("simulate", sessions ? { sessions } : { exact: true });
  const files = fileButtons(experiment, more);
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
