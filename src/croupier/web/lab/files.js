/** The files that a question's command names, and that only the page has: drawn systems, and a host's own house. */

/** @import { StepsFile } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { t } from "../core/text.js";
import { button, waitingButton } from "../ui/controls.js";
import { save } from "../ui/download.js";
import { downloadSteps } from "./editor-sheets.js";
import { tellRefusal } from "./parts.js";

/** A button to download each of them. @param {Experiment} experiment @param {StepsFile[]} [more] Those that came with the answer. */
export function fileButtons(experiment, more = []) {
  const buttons = experiment.systems.flatMap((system, nth) => {
    if (typeof system === "string") return [];
    const download = () => downloadSteps(experiment, system).catch(tellRefusal);
    return [waitingButton(t("lab.download-steps", { title: experiment.titles[nth] }), download)];
  });
  for (const { name, text } of more) {
    const download = () => save(new Blob([text], { type: "application/toml" }), name);
    buttons.push(button(t("lab.download-steps", { title: name }), download));
  }
  const own = experiment.ownHouse;
  if (own) {
    const download = () => save(new Blob([own.file], { type: "application/toml" }), `${own.house.name}.toml`);
    buttons.push(button(t("lab.download-house"), download));
  }
  return buttons;
}
