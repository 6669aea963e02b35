/** Buttons, fields and forms that give commands, and say why one was refused. */

/** @import { Attributes, Child } from "./dom.js" */

import { h, write } from "./dom.js";
import { confirmed, openSheet } from "./sheet.js";
import { complain } from "./toast.js";
import { refusalText } from "./wording.js";

/** What a form's action throws for a field that the page itself will not take. */
export class Mistake extends Error {
  /** @param {HTMLInputElement} input @param {string} message */
  constructor(input, message) {
    super(message);
    this.input = input;
  }
}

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
 * A button that gives its warning and asks again before it acts.
 * @param {string} label
 * @param {string} warning
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function warningButton(label, warning, act, attributes) {
  const ask = async () => {
    if (await confirmed({ title: label, text: warning, action: label })) await act();
  };
  return button(label, ask, attributes);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {string} value @param {Attributes} [attributes] */
export function textInput(value = "", attributes = {}) {
  return h("input", { type: "text", value, autocomplete: "off", dir: "auto", required: true, ...attributes });
}

/** @param {[value: string, label: string][]} options @param {string} [chosen] */
export function select(options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", {}, items);
}

/**
 * A form with one button. A refusal or a mistake is shown beside it, and what was typed stays.
 * @param {string} action The button's label.
 * @param {() => unknown} submit
 * @param {Child[]} fields
 */
export function form(action, submit, ...fields) {
  const fault = h("p", { class: "fault", role: "alert" });
  const send = oneAtATime(submit, (error) => {
    write(fault, error instanceof Mistake ? error.message : refusalText(error));
    if (error instanceof Mistake) error.input.focus();
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    write(fault, "");
    send();
  };
  return h("form", { class: "form", onsubmit }, ...fields, fault, h("button", { class: "button primary" }, action));
}

/**
 * A sheet that holds a form, and closes once that has been accepted.
 * @param {{ title: string, action: string, submit: () => unknown }} options
 * @param {Child[]} fields
 */
export function openForm({ title, action, submit }, ...fields) {
  const accept = async () => {
    await submit();
    sheet.close();
  };
  const sheet = openSheet({ title }, form(action, accept, ...fields));
  return sheet;
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "button-row" }, ...children);
}

/** Two abreast. @param {Child[]} children */
export function pair(...children) {
  return h("div", { class: "pair" }, ...children);
}

/** A titled part of a sheet. @param {string} title @param {Child[]} children */
export function part(title, ...children) {
  return h("div", { class: "part" }, h("h3", { class: "caption" }, title), ...children);
}

/** @param {Child[]} text */
export function hint(...text) {
  return h("p", { class: "hint" }, ...text);
}

/** The head of a table. @param {string[]} words The columns of text. @param {string[]} figures Those that follow. */
export function columns(words, figures = []) {
  const cells = [
    words.map((name) => h("th", { scope: "col" }, name)),
    figures.map((name) => h("th", { scope: "col", class: "figure" }, name)),
  ];
  return h("thead", {}, h("tr", {}, cells));
}

/** @param {() => unknown} act @param {(error: unknown) => void} refused */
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
