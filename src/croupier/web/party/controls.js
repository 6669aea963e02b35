/** Buttons, fields and forms that give commands, and say why one was refused. */

/** @import { Attributes, Child } from "../core/dom.js" */

import { h, write } from "../core/dom.js";
import { locale } from "../core/text.js";
import { complain } from "../core/toast.js";
import { refusalText } from "../core/wording.js";

/**
 * A button that is deaf until its last press has been answered, so that a double tap acts once.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  return h("button", { class: "button", type: "button", ...attributes, onclick: oneAtATime(act, complain) }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} value
 * @param {Attributes} [attributes]
 */
export function textInput(value = "", attributes = {}) {
  return h("input", { type: "text", value, autocomplete: "off", dir: "auto", required: true, ...attributes });
}

/**
 * @param {string} value
 * @param {Attributes} [attributes]
 */
export function amountInput(value = "", attributes = {}) {
  return textInput(value.replace(".", decimalMark()), { inputmode: "decimal", dir: "ltr", ...attributes });
}

/**
 * What was typed as an amount, as commands take it. It may be written as this page writes amounts: "2,000" in English.
 * @param {HTMLInputElement} input
 */
export function amountOf(input) {
  const typed = input.value.replace(/\s/g, "");
  if (decimalMark() === ",") return typed.replace(",", ".");
  return /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed) ? typed.replaceAll(",", "") : typed;
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 */
export function choice(options, chosen) {
  return h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * A form with one button. A refusal is shown beside it, and what was typed stays.
 * @param {string} action
 * @param {() => unknown} submit
 * @param {Child[]} fields
 */
export function form(action, submit, ...fields) {
  const refusal = h("p", { class: "form-refusal", role: "alert" });
  const send = oneAtATime(submit, (error) => write(refusal, refusalText(error)));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    write(refusal, "");
    send();
  };
  return h("form", { class: "form", onsubmit }, ...fields, refusal, h("button", { class: "button primary" }, action));
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "button-row" }, ...children);
}

/**
 * A titled part of a sheet.
 * @param {string} title
 * @param {Child[]} children
 */
export function part(title, ...children) {
  return h("div", { class: "part" }, h("h3", { class: "caption" }, title), ...children);
}

/** @param {Child[]} text */
export function hint(...text) {
  return h("p", { class: "hint" }, ...text);
}

function decimalMark() {
  return (0.5).toLocaleString(locale).includes(",") ? "," : ".";
}

/**
 * @param {() => unknown} act
 * @param {(error: unknown) => void} refused
 */
function oneAtATime(act, refused) {
  let waiting = false;
  return async () => {
    if (waiting) return;
    waiting = true;
    try {
      await act();
    } catch (error) {
      refused(error);
    } finally {
      waiting = false;
    }
  };
}
