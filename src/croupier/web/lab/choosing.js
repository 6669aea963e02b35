/** Choosing the systems to test: built in, kept in this browser, drawn now or opened from a file. */

/** @import { Chosen, Drawing } from "./answers.js" */
/** @import { Trial } from "./trial.js" */

import { button, hint } from "../core/controls.js";
import { h } from "../core/dom.js";
import { drawn } from "../core/draw.js";
import { ownRefusal } from "../core/http.js";
import { roundButton } from "../core/icons.js";
import { plural, t } from "../core/text.js";
import { betsText, ladder, newDrawing } from "./drawing.js";
import { openEditor } from "./editor.js";
import { keepDrawing, keptDrawings } from "./kept.js";
import { fileButton, tellRefusal } from "./parts.js";
import { systemSummary, systemTitle } from "./sentences.js";

/** @param {Trial} trial */
export function systemChooser(trial) {
  const { catalogue } = trial;
  const compare = () => {
    trial.systems.push(
      catalogue.systems.map(({ name }) => name).find((name) => !trial.systems.includes(name)) ?? "flat",
    );
    trial.changed();
  };
  const draw = () => openEditor(trial, newDrawing(), placeFor(trial)).catch(tellRefusal);
  const rows = drawn(trial, () =>
    h(
      "div",
      { class: "lab-systems" },
      trial.systems.map((_, nth) => systemRow(trial, nth)),
    ),
  );
  const adding = drawn(trial, () =>
    button(t("lab.compare"), compare, { disabled: trial.systems.length >= catalogue.most_compared }),
  );
  const open = fileButton(t("lab.open-file"), (file) => openStepsFile(trial, file));
  const actions = h(
    "div",
    { class: "lab-ways" },
    button(t("lab.draw"), draw, { class: "button primary" }),
    adding,
    open,
  );
  return [h("h2", { class: "caption" }, t("lab.system")), rows, actions];
}

/** A system of one's own takes the place of a lone one, and joins a comparison. @param {Trial} trial */
function placeFor({ systems, catalogue }) {
  return systems.length === 1 ? 0 : Math.min(systems.length, catalogue.most_compared - 1);
}

/** @param {Trial} trial @param {File} file */
export async function openStepsFile(trial, file) {
  try {
    if (file.size > trial.catalogue.steps_bytes || /\.py$/i.test(file.name)) throw ownRefusal("not_steps");
    const drawing = await trial.drawingFrom({ name: file.name.slice(-200) }, file);
    keepDrawing(drawing);
    trial.systems[placeFor(trial)] = drawing;
    trial.changed();
  } catch (error) {
    tellRefusal(error);
  }
}

/** @param {Trial} trial @param {number} nth */
function systemRow(trial, nth) {
  const { catalogue, systems } = trial;
  const system = systems[nth];
  const tested = /** @type {Drawing[]} */ (systems.filter((each) => typeof each !== "string"));
  const own = [...new Map([...keptDrawings(), ...tested].map((each) => [each.id, each])).values()];
  /** @param {Chosen} each */
  const keyOf = (each) => (typeof each === "string" ? each : each.id);
  /** @param {string} label @param {Chosen[]} options */
  const group = (label, options) => {
    const items = options.map((each) =>
      h("option", { value: keyOf(each), selected: keyOf(each) === keyOf(system) }, systemTitle(each, catalogue)),
    );
    return items.length > 0 && h("optgroup", { label }, items);
  };
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value } }) => {
    systems[nth] = own.find(({ id }) => id === value) ?? value;
    trial.changed();
  };
  const remove = () => {
    systems.splice(nth, 1);
    trial.changed();
  };
  const builtIn = catalogue.systems.find(({ name }) => name === system);
  const edit = async () => {
    const title = t("lab.copy-of", { title: trial.titles[nth] });
    const drawing =
      typeof system === "string" ? await trial.drawingFrom({ keys: { ...builtIn?.keys, title, notes: [] } }) : system;
    await openEditor(trial, drawing, nth);
  };
  const label = systems.length > 1 ? t("lab.nth-system", { nth: nth + 1 }) : t("lab.system");
  const names = catalogue.systems.map(({ name }) => name);
  return h(
    "div",
    { class: "lab-system" },
    h("select", { "aria-label": label, onchange }, group(t("lab.yours"), own), group(t("lab.built-in"), names)),
    (!builtIn || builtIn.keys) && button(t("lab.edit"), () => edit().catch(tellRefusal)),
    systems.length > 1 && roundButton("close", t("lab.leave-out", { title: trial.titles[nth] }), remove),
    hint(builtIn ? systemSummary(builtIn) : drawingSummary(/** @type {Drawing} */ (system), trial)),
  );
}

/** @param {Drawing} drawing @param {Trial} trial */
function drawingSummary(drawing, { catalogue }) {
  const { steps, notes } = drawing;
  const first = steps[0].bets.length > 4 ? "" : betsText(steps[0], catalogue);
  const shape = plural("lab.drawn", steps.length, { ladder: ladder(drawing, catalogue).text });
  return [shape, first && t("lab.starts-with", { bets: first }), ...notes].filter(Boolean).join(" ");
}
