/** What the lab's screens are made of. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Said } from "./answers.js" */
/** @import { Following } from "./requests.js" */

import { t } from "../core/text.js";
import { Refusal } from "../net/http.js";
import { button, hint, waitingButton } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { isQuiet, toast } from "../ui/toast.js";
import { refusalOf, sentence } from "./wording.js";

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("div", { class: "lab-card" }, h("h2", {}, title), ...children);
}

/** The first stands out. @param {Said[]} said @param {string} system Its title. */
export function sentences(said, system) {
  const [first, ...rest] = said.map((each) => sentence(each, system));
  return h("div", { class: "lab-sentences" }, h("p", { class: "lab-lead" }, first), h("p", {}, rest.join(" ")));
}

/** @param {Said[]} warnings @param {string} [system] */
export function warningList(warnings, system) {
  const items = warnings.map((each) => h("li", {}, sentence(each, system)));
  return items.length > 0 && h("ul", { class: "lab-warnings", "aria-label": t("lab.warnings") }, items);
}

/** It scrolls sideways by itself where the screen is too narrow. @param {string} label @param {Child[]} rows */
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
 * One of a few, as buttons.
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

/** @param {string} label @param {(file: File) => unknown} take @param {string} [look] */
export function fileButton(label, take, look = "button") {
  const onchange = () => {
    const [file] = input.files ?? [];
    if (file) take(file);
    // So that the same file, mended, can be chosen again.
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

/** A file may be dropped anywhere on it. @param {HTMLElement} area @param {(file: File) => unknown} take */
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

/** @param {string} name @param {AbortSignal} signal @param {(following: Following) => Promise<{ report: string }>} send */
export function reportButton(name, signal, send) {
  const download = async () => save(new Blob([(await send({ signal })).report], { type: "text/html" }), name);
  return waitingButton(t("lab.report"), () => download().catch(tellRefusal));
}

/** @param {string} command @param {string} [note] */
export function commandLine(command, note) {
  return [hint(t("lab.command"), note && ` ${note}`), h("code", { class: "lab-command", dir: "ltr" }, command)];
}
