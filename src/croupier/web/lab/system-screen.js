/** "Test a system": the question beside its answer. */

/** @import { Lab } from "./experiment.js" */

import { t } from "../core/text.js";
import { Refusal } from "../net/http.js";
import { h } from "../ui/dom.js";
import { answerPane } from "./answer-pane.js";
import { Experiment } from "./experiment.js";
import { takeDrops } from "./parts.js";
import { systemAnswer } from "./system-answer.js";
import { openFile, systemChooser } from "./system-chooser.js";
import { termsForm } from "./terms.js";
import { openVarying, variedIn } from "./varying.js";
import { refusalOf } from "./wording.js";

/** @param {Lab} lab @param {URLSearchParams} address */
export async function systemScreen(lab, address) {
  const experiment = new Experiment(lab);
  // Coming back to a link, or reloading it, does not open its dialog again.
  const vary = history.state ? {} : variedIn(address);
  await experiment.follow(address).catch((error) => {
    if (!(error instanceof Refusal && (error.status === 422 || error.code === "broken_link"))) throw error;
    experiment.note = t("lab.link-not-followed", { reason: refusalOf(error) });
  });
  const note = experiment.note && h("p", { class: "fault", role: "alert" }, experiment.note);
  const screen = h(
    "div",
    { class: "lab-columns" },
    h("div", { class: "lab-card lab-question" }, note || null, systemChooser(experiment), termsForm(experiment)),
    answerPane(experiment.run, (answer) => systemAnswer(experiment, answer)),
  );
  if (!lab.signal.aborted) {
    experiment.changed();
    if (Object.keys(vary).length) openVarying(experiment, vary, address.has("exact"));
  }
  return takeDrops(screen, (file) => openFile(experiment, file));
}
