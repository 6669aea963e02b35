/** The results of many settings: their range in sentences, a table, and charts against each term that was varied. */

/** @import { Figures, Varied, VariedRow } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */
/** @import { Vary } from "./varying.js" */

import { rangeOf, through } from "../charts/marks.js";
import { chart } from "../charts/plot.js";
import { t } from "../core/text.js";
import { button, columns, hint, row, waitingButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fileButtons } from "./files.js";
import { shareLink } from "./links.js";
import { card, commandLine, ledger, reportButton, warningList } from "./parts.js";
import { ask } from "./requests.js";
import { shareText } from "./system-charts.js";
import { count, figureText, method, sentence } from "./wording.js";

/** The chart's styles tell this many lines apart. More lines are spread over several charts. */
const LINES = 4;

/**
 * @param {Experiment} experiment @param {Varied} answer @param {{ vary: Vary, seed: number }} asked
 * @param {(changes: object) => void} again It asks again with these changes. @param {AbortSignal} signal
 */
export function variedAnswer(experiment, answer, asked, again, signal) {
  const { rows, said, wheel, sessions } = answer;
  const { titles } = experiment;
  // The ends of a range come as the numbers of their rows.
  const sentences = said.map(({ details, ...rest }) => {
    const ends = ["at_low", "at_high"].filter((end) => end in details);
    const named = ends.map((end) => [end, rowName(rows[Number(details[end])], titles)]);
    return sentence({ ...rest, details: { ...details, ...Object.fromEntries(named) } });
  });
  const headline = h(
    "div",
    { class: "lab-card lab-headline" },
    h("h2", { class: "caption" }, t(sessions ? "lab.sampled" : "lab.exact")),
    h(
      "div",
      { class: "lab-sentences" },
      h("p", { class: "lab-lead" }, sentences[0]),
      h("p", {}, [wheel && sentence(wheel), ...sentences.slice(1)].filter(Boolean).join(" ")),
    ),
    warningList(answer.warnings),
    Boolean(sessions) &&
      row(
        button(t("lab.vary.reseed"), () => again({ seed: asked.seed + 1 })),
        button(t("lab.vary.solve"), () => again({ exact: true })),
      ),
    table(answer, titles),
    hint(method(answer)),
  );
  const charts = Object.keys(rows[0].varied).map((name) => chartsCard(answer, name, titles));
  return [headline, ...charts, takeAway(experiment, answer, asked, signal)];
}

/** "Martingale, goal 130". @param {VariedRow} result @param {string[]} titles @param {string} [without] A term to leave out. */
function rowName({ system, varied }, titles, without) {
  const settings = Object.entries(varied).filter(([name]) => name !== without);
  const named = settings.map(([name, value]) => `${t(`varied.option.${name}`)} ${count(value, 2)}`);
  return [...(titles.length > 1 ? [titles[system]] : []), ...named].join(", ");
}

/** @param {Varied} answer @param {string[]} titles */
function table({ rows, measure }, titles) {
  /** @type {(keyof Figures)[]} */
  const names = [...new Set(/** @type {const} */ ([measure, "p_ahead", "p_ruin", "expected_cost", "mean_staked"]))];
  const lines = rows.map((result) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, rowName(result, titles))),
      names.map((name) => h("td", { class: "figure" }, figureText(result.figures[name]))),
    ),
  );
  const head = columns(
    [t("lab.vary.setting")],
    names.map((name) => t(`lab.brief.${name}`)),
  );
  return ledger(t("lab.vary.table"), head, h("tbody", {}, lines));
}

/** A line for each system and each value of the other term. @param {Varied} answer @param {string} name @param {string[]} titles */
function chartsCard({ rows, measure, sessions }, name, titles) {
  /** @type {Map<string, VariedRow[]>} */
  const lines = new Map();
  for (const result of [...rows].sort((a, b) => a.varied[name] - b.varied[name])) {
    const key = JSON.stringify([result.system, { ...result.varied, [name]: 0 }]);
    lines.set(key, [...(lines.get(key) ?? []), result]);
  }
  const all = [...lines.values()];
  const groups = Array.from({ length: Math.ceil(all.length / LINES) }, (_, nth) =>
    all.slice(nth * LINES, (nth + 1) * LINES),
  );
  const term = t(`varied.option.${name}`);
  const panels = /** @type {const} */ ([measure, "expected_cost"]).flatMap((figure) => {
    const caption = t(`varied.caption.${figure}`, { name: term });
    return [h("p", {}, caption), ...groups.map((group) => settingsChart(group, name, figure, caption, titles))];
  });
  return card(t("varied.heading", { name: term }), panels, Boolean(sessions) && hint(t("varied.caption.bars")));
}

/** @param {VariedRow[][]} lines @param {string} name @param {keyof Figures} figure @param {string} label @param {string[]} titles */
function settingsChart(lines, name, figure, label, titles) {
  const values = lines[0].map(({ varied }) => varied[name]);
  /** The ends of a figure's interval. An exact figure has both at its value. @param {VariedRow} result */
  const ends = ({ figures }) => figures[figure].interval ?? [figures[figure].value, figures[figure].value];
  /** @param {number} nth */
  const reading = (nth) =>
    lines
      .map((line) =>
        t("lab.in-field", { field: rowName(line[nth], titles), cause: figureText(line[nth].figures[figure]) }),
      )
      .join(t("slip.separator"));
  const [isCost, heights] = [figure === "expected_cost", lines.flat().flatMap(ends)];
  return chart({
    label,
    across: rangeOf(values),
    upward: isCost ? rangeOf([0, ...heights]) : [0, Math.min(1.1 * Math.max(...heights) || 1, 1.03)],
    acrossTitle: t(`lab.vary.name.${name}`),
    upwardText: isCost ? undefined : shareText,
    marks: (scales) =>
      lines.flatMap((line, nth) => [
        through(
          `series-${nth}`,
          line.map((result, at) => [values[at], result.figures[figure].value]),
          scales,
        ),
        ...line.map((result, at) =>
          through(
            `series-${nth} setting`,
            ends(result).map((end) => [values[at], end]),
            scales,
          ),
        ),
      ]),
    stops: values.map((at, nth) => ({ at, text: () => reading(nth) })),
    key: rowName(lines[0][0], titles, name)
      ? lines.map(([first], nth) => [`series-${nth}`, rowName(first, titles, name)])
      : [],
  });
}

/** @param {Experiment} experiment @param {Varied} answer @param {{ vary: Vary, seed: number }} asked @param {AbortSignal} signal */
function takeAway(experiment, answer, { vary, seed }, signal) {
  const { sessions, command } = answer;
  const question = experiment.question("vary", { vary, seed, ...(sessions ? { sessions } : { exact: true }) });
  const [address, files] = [experiment.address, fileButtons(experiment, answer.files)];
  for (const [name, values] of Object.entries(vary)) address.append("vary", `${name}=${values.join(",")}`);
  if (sessions) address.set("seed", String(seed));
  else address.set("exact", "1");
  return card(
    t("lab.take-away"),
    row(
      waitingButton(t("lab.share"), () => shareLink(address)),
      reportButton("croupier-settings.html", signal, (asking, following) => ask({ ...question, ...asking }, following)),
      files,
    ),
    commandLine(command, files.length ? t("lab.command-files") : ""),
  );
}
