/** Choosing the systems to test: built in, kept in this browser, drawn now or opened from a file. */

/** @import { Chosen, Drawing } from "./drawn-system.js" */
/** @import { Experiment } from "./experiment.js" */

import { t } from "../core/text.js";
import { ownRefusal } from "../net/http.js";
import { button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { newDrawing } from "./drawn-system.js";
import { openEditor } from "./editor.js";
import { fileButton, tellRefusal } from "./parts.js";
import { readBack } from "./read-back.js";
import { openReplay } from "./replay.js";
import { keepDrawing, keptDrawings } from "./storage.js";
import { systemTitle } from "./wording.js";

/** @param {Experiment} experiment */
export function systemChooser(experiment) {
  const { catalogue } = experiment;
  const compare = () => {
    experiment.systems.push(
      catalogue.systems.map(({ name }) => name).find((name) => !experiment.systems.includes(name)) ?? "flat",
    );
    experiment.changed();
  };
  const draw = () => openEditor(experiment, newDrawing(), placeFor(experiment)).catch(tellRefusal);
  const rows = rendered(experiment, () =>
    h(
      "div",
      { class: "lab-systems" },
      experiment.systems.map((_, nth) => systemRow(experiment, nth)),
    ),
  );
  const adding = rendered(experiment, () =>
    button(t("lab.compare"), compare, { disabled: experiment.systems.length >= catalogue.most_compared }),
  );
  const open = fileButton(t("lab.open-file"), (file) => openFile(experiment, file));
  const actions = h(
    "div",
    { class: "lab-ways" },
    button(t("lab.draw"), draw, { class: "button primary" }),
    adding,
    open,
  );
  return [h("h2", { class: "caption" }, t("lab.system")), rows, actions];
}

/** Where a new system goes: it replaces a single system, or joins a comparison. @param {Experiment} experiment */
function placeFor({ systems, catalogue }) {
  return systems.length === 1 ? 0 : Math.min(systems.length, catalogue.most_compared - 1);
}

/** Open a file that holds a system. Any other is taken for spins, to replay the systems over. @param {Experiment} experiment @param {File} file */
export async function openFile(experiment, file) {
  const start = await file
    .slice(0, experiment.catalogue.most.bytes)
    .text()
    .catch(() => "");
  if (/\.(toml|py)$/i.test(file.name) || /\[\[\s*step/i.test(start)) await openStepsFile(experiment, file);
  else openReplay(experiment, file);
}

/** @param {Experiment} experiment @param {File} file */
async function openStepsFile(experiment, file) {
  try {
    if (file.size > experiment.catalogue.most.bytes || /\.py$/i.test(file.name)) throw ownRefusal("not_steps");
    const drawing = await experiment.drawingFrom({ name: file.name.slice(-200) }, file);
    keepDrawing(drawing);
    experiment.systems[placeFor(experiment)] = drawing;
    experiment.changed();
  } catch (error) {
    tellRefusal(error);
  }
}

/** @param {Experiment} experiment @param {number} nth */
function systemRow(experiment, nth) {
  const { catalogue, systems } = experiment;
  const system = systems[nth];
  const tested = /** @type {Drawing[]} */ (systems.filter((each) => typeof each !== "string"));
  const own = [...new Map([...keptDrawings(), ...tested].map((each) => [each.id, each])).values()];
  /** @param {Chosen} each */
  const keyOf = (each) => (typeof each === "string" ? each : each.id);
  /** @param {string} label @param {Chosen[]} options */
  const group = (label, options) => {
    const items = options.map((each) =>
      h("option", { value: keyOf(each), selected: keyOf(each) === keyOf(system) }, systemTitle(each)),
    );
    return items.length > 0 && h("optgroup", { label }, items);
  };
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value } }) => {
    systems[nth] = own.find(({ id }) => id === value) ?? value;
    experiment.changed();
  };
  const remove = () => {
    systems.splice(nth, 1);
    experiment.changed();
  };
  const builtIn = catalogue.systems.find(({ name }) => name === system);
  const edit = async () => {
    const title = t("lab.copy-of", { title: experiment.titles[nth] });
    const drawing = typeof system === "string" ? await experiment.copyOf(builtIn?.keys ?? {}, title) : system;
    await openEditor(experiment, drawing, nth);
  };
  const label = systems.length > 1 ? t("lab.nth-system", { nth: nth + 1 }) : t("lab.system");
  const names = catalogue.systems.map(({ name }) => name);
  return h(
    "div",
    { class: "lab-system" },
    h("select", { "aria-label": label, onchange }, group(t("lab.yours"), own), group(t("lab.built-in"), names)),
    (!builtIn || builtIn.keys) && button(t("lab.edit"), () => edit().catch(tellRefusal)),
    systems.length > 1 && roundButton("close", t("lab.leave-out", { title: experiment.titles[nth] }), remove),
    builtIn ? hint(t(`lab.summary.${builtIn.name}`)) : readBack(/** @type {Drawing} */ (system), catalogue),
  );
}
