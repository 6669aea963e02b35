/** The systems over a file of real spins, beside what luck alone gives. */

/** @import { Replayed } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */
/** @import { Following } from "./requests.js" */

import { t } from "../core/text.js";
import { row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { answerPane } from "./answer-pane.js";
import { fileButtons } from "./files.js";
import { card, commandLine, reportButton, sentences, takeDrops, warningList } from "./parts.js";
import { Run } from "./run.js";
import { dropZone, SpinsFile, whatWasRead } from "./spins-file.js";
import { endingsChart, pathChart } from "./system-charts.js";

/** @param {Experiment} experiment @param {File} [file] Spins that are already at hand. */
export function openReplay(experiment, file) {
  const sheet = openSheet({ title: t("lab.replay"), wide: true, class: "lab-replay" });
  /** @type {Run<Replayed>} */
  const run = new Run(sheet.signal);
  /** @type {SpinsFile} */
  let spins;
  const question = () => experiment.question("replay", { repeat: repeat.checked });
  /** @param {Following} following */
  const send = async (following) => {
    experiment.checkAskable();
    return spins.ask(question(), following);
  };
  const replay = () => spins && run.ask(send);
  /** @type {HTMLInputElement} */
  const repeat = h("input", { type: "checkbox", onchange: replay });
  /** @param {File} chosen */
  const take = (chosen) => {
    spins = new SpinsFile(chosen, experiment, replay);
    replay();
  };

  /** @param {Replayed} answer */
  const show = ({ read, warnings, opening, systems, command, files }) => [
    card(
      t("lab.read.title"),
      whatWasRead(read, spins.file.name),
      warningList([...read.passed_over, ...warnings]),
      spins.corrections(),
    ),
    ...systems.map(({ said, path, fair, final }, nth) => {
      const title = experiment.titles[nth];
      return card(
        title,
        sentences(said, title),
        path.length > 1 && [
          h("h3", {}, t("lab.chart.bands")),
          pathChart(path, opening, `${t("lab.chart.bands")}: ${title}`),
        ],
        fair && [
          h("h3", {}, t("lab.chart.fair")),
          h("p", {}, t("lab.point.fair")),
          endingsChart(fair, opening, `${t("lab.chart.fair")}: ${title}`, { recorded: final }),
        ],
      );
    }),
    card(
      t("lab.take-away"),
      row(
        reportButton("croupier-replay.html", sheet.signal, (asking, following) =>
          spins.ask({ ...question(), ...asking }, following),
        ),
        fileButtons(experiment, files),
      ),
      commandLine(command, fileButtons(experiment, files).length ? t("lab.command-files") : ""),
    ),
  ];
  sheet.body.append(
    dropZone(take, experiment.catalogue.upload_bytes),
    h("label", { class: "lab-check" }, repeat, t("lab.repeat")),
    answerPane(run, show, { remedy: (refusal) => spins.remedies(refusal) }),
  );
  takeDrops(sheet.dialog, take);
  if (file) take(file);
}
