/** A biased wheel to test the systems on: typed as chances, or estimated from a file of spins. */

/** @import { Audited } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { t } from "../core/text.js";
import { button, field, hint, row, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { answerPane } from "./answer-pane.js";
import { card, takeDrops, warningList } from "./parts.js";
import { Run } from "./run.js";
import { dropZone, SpinsFile, whatWasRead } from "./spins-file.js";

const TYPING = 600;

/** @param {Experiment} experiment */
export function biasField(experiment) {
  /** @param {string} chances @param {number} [pause] */
  const change = (chances, pause) => {
    experiment.bias = chances ? { chances } : null;
    experiment.changed(pause);
  };
  return rendered(experiment, () => {
    const { bias } = experiment;
    const input = textInput(bias?.chances, {
      required: false,
      name: "bias",
      dir: "ltr",
      maxlength: 4000,
      placeholder: t("lab.bias.fair"),
      oninput: ({ target }) => change(target.value.trim(), TYPING),
    });
    const estimate = button(t("lab.bias.estimate"), () => openEstimate(experiment));
    return h(
      "div",
      {},
      bias?.wheel
        ? [hint(t("lab.bias.estimated")), row(button(t("lab.bias.remove"), () => change("")))]
        : [field(t("lab.bias"), input), hint(t("lab.bias.means")), row(estimate)],
    );
  });
}

/** Ask for recorded spins. They are audited, since only a bias that the audit finds is played. @param {Experiment} experiment */
function openEstimate(experiment) {
  const sheet = openSheet({ title: t("lab.bias.estimate"), wide: true, class: "lab-replay" });
  /** @type {Run<Audited>} */
  const run = new Run(sheet.signal);
  /** @type {SpinsFile} */
  let spins;
  const audit = () => run.ask((following) => spins.ask({ kind: "audit" }, following));
  /** @param {File} file */
  const take = (file) => {
    spins = new SpinsFile(file, experiment, audit);
    audit();
  };
  /** @param {Audited} answer */
  const show = ({ read, warnings, finding, bias }) => {
    const use = () => {
      experiment.playEstimated(String(bias), read.wheel);
      experiment.changed();
      sheet.close();
    };
    return [
      card(
        t(`lab.finding.${finding}`),
        h("p", {}, t(bias ? "lab.bias.found" : "lab.bias.none")),
        bias && row(button(t("lab.bias.use"), use, { class: "button primary" })),
      ),
      card(
        t("lab.read.title"),
        whatWasRead(read, spins.file.name),
        warningList([...read.passed_over, ...warnings]),
        spins.corrections(),
      ),
    ];
  };
  sheet.body.append(
    dropZone(take, experiment.catalogue.upload_bytes),
    answerPane(run, show, { remedy: (refusal) => spins.remedies(refusal) }),
  );
  takeDrops(sheet.dialog, take);
}
