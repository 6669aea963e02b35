/** What the lab's screens are made of. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Report, Said } from "./answers.js" */
/** @import { Following } from "./requests.js" */

import { language, plural, t } from "../core/text.js";
import { Refusal } from "../net/http.js";
import { button, hint, textInput, waitingButton } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { isQuiet, toast } from "../ui/toast.js";
import { paragraph, refusalOf, sentence } from "./wording.js";

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("div", { class: "lab-card" }, h("h2", {}, title), ...children);
}

/** Sentences about a system, of which the first stands out. @param {Said[]} said @param {string} system Its title. */
export function sentences(said, system) {
  const lead = h("p", { class: "lab-lead" }, sentence(said[0], system));
  return h("div", { class: "lab-sentences" }, lead, h("p", {}, paragraph(said.slice(1), system)));
}

/** @param {Said[]} warnings @param {string} [system] */
export function warningList(warnings, system) {
  const items = [...new Set(warnings.map((each) => sentence(each, system)))].map((text) => h("li", {}, text));
  return items.length > 0 && h("ul", { class: "lab-warnings", "aria-label": t("lab.warnings") }, items);
}

/** A table that scrolls sideways where the screen is too narrow. @param {string} label @param {Child[]} rows */
export function ledger(label, ...rows) {
  const table = h("table", { class: "ledger" }, ...rows);
  return h("div", { class: "lab-scroller", tabindex: 0, role: "group", "aria-label": label }, table);
}

/** Say why something was refused, in the lab's words. @param {unknown} error */
export function tellRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!isQuiet(error)) toast(refusalOf(error), { refusal: true });
}

/**
 * A row of buttons for choosing one of a few values.
 * @template Value
 * @param {string} label @param {[Value, string][]} options @param {Value} chosen @param {(value: Value) => void} choose
 */
export function switcher(label, options, chosen, choose) {
  const buttons = options.map(([value, name], nth) => {
    const press = () => {
      for (const [other, each] of buttons.entries()) set(each, { "aria-pressed": other === nth });
      choose(value);
    };
    return button(name, press, { "aria-pressed": value === chosen });
  });
  return h("div", { class: "lab-switcher", role: "group", "aria-label": label }, buttons);
}

/** A field for a whole number from 1 up. @param {number} value @param {number} max */
export function wholeInput(value, max) {
  return textInput(String(value), { type: "number", min: 1, max, inputmode: "numeric" });
}

/** @param {string} label @param {(file: File) => unknown} take @param {string} [look] */
export function fileButton(label, take, look = "button") {
  const onchange = () => {
    const [file] = input.files ?? [];
    if (file) take(file);
    // Clearing the input lets the same file be chosen again once it is corrected.
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange });
  return h(
    "span",
    { class: "lab-file" },
    button(label, () => input.click(), { class: look }),
    input,
  );
}

/** Let a file be dropped anywhere on an area. @param {HTMLElement} area @param {(file: File) => unknown} take */
export function takeDrops(area, take) {
  /** @param {boolean} over @returns {(event: DragEvent) => void} */
  const hovering = (over) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    set(area, { "data-dropping": over });
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  return set(area, { ondragover: hovering(true), ondragleave: hovering(false), ondrop: hovering(false) });
}

/**
 * A button that downloads a report in the page's language.
 * @param {string} name @param {AbortSignal} signal
 * @param {(asking: { report: true, language: string }, following: Following) => Promise<Report>} send It adds `asking` to its question.
 */
export function reportButton(name, signal, send) {
  const download = async () => {
    const { report } = await send({ report: true, language }, { signal });
    save(new Blob([report], { type: "text/html" }), name);
  };
  return waitingButton(t("lab.report"), () => download().catch(tellRefusal));
}

/** @param {string | string[]} commands @param {string} [note] */
export function commandLine(commands, note) {
  const lines = [commands].flat().map((command) => h("code", { class: "lab-command", dir: "ltr" }, command));
  return [hint(plural("lab.command", lines.length), note && ` ${note}`), ...lines];
}
