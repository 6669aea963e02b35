/** "Test a system": the question beside its answer. */

/** @import { Lab } from "./trial.js" */

import { h } from "../core/dom.js";
import { Refusal } from "../core/http.js";
import { t } from "../core/text.js";
import { systemAnswer } from "./answer.js";
import { openStepsFile, systemChooser } from "./choosing.js";
import { answerPane } from "./inquiry.js";
import { takeDrops } from "./parts.js";
import { refusalOf } from "./sentences.js";
import { termsForm } from "./terms.js";
import { Trial } from "./trial.js";

/** @param {Lab} lab @param {URLSearchParams} address */
export async function systemScreen(lab, address) {
  const trial = new Trial(lab);
  await trial.follow(address).catch((error) => {
    if (!(error instanceof Refusal && (error.status === 422 || error.code === "broken_link"))) throw error;
    trial.note = t("lab.link-not-followed", { reason: refusalOf(error) });
  });
  const note = trial.note && h("p", { class: "fault", role: "alert" }, trial.note);
  const screen = h(
    "div",
    { class: "lab-columns" },
    h("div", { class: "lab-card lab-question" }, note || null, systemChooser(trial), termsForm(trial)),
    answerPane(trial.inquiry, (answer) => systemAnswer(trial, answer)),
  );
  if (!lab.signal.aborted) trial.changed();
  return takeDrops(screen, (file) => openStepsFile(trial, file));
}
