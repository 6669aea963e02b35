/** Buttons, fields and forms that give commands, and say why one was refused. */

/** @import { Order } from "../net/commands.js" */
/** @import { Attributes, Child } from "./dom.js" */
/** @import { Room } from "../net/room.js" */

import { refusalText } from "../core/remarks.js";
import { ownRefusal } from "../net/http.js";
import { h, set, write } from "./dom.js";
import { confirmed, openSheet } from "./sheet.js";
import { complain, isQuiet } from "./toast.js";

/**
 * `action` is the button's label. If submitting sends a command, `control` holds the attributes from `Commands.control`.
 * @typedef {{ action: string, submit: () => unknown, control?: Attributes }} Submission
 */

/** A validation error in one field. A form's `submit` throws it, and the form shows the message and focuses the field. */
export class Mistake extends Error {
  /** @param {HTMLInputElement} input @param {string} message */
  constructor(input, message) {
    super(message);
    this.input = input;
  }
}

/**
 * A button that ignores presses while its action is running, and shows the reason if the action is refused.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  /** @param {Event} event */
  const onclick = ({ currentTarget }) => oneAtATime(/** @type {Element} */ (currentTarget), act, complain);
  return h("button", { class: "button", type: "button", ...attributes, onclick }, label);
}

/** A button whose work takes the server a moment, and which shows that it is waiting. @param {string} label @param {() => Promise<unknown>} work */
export function waitingButton(label, work) {
  /** @type {HTMLButtonElement} */
  const control = button(label, () => waitingOn(control, work));
  return control;
}

/** Show that a control is waiting until its work is done. @param {HTMLElement} control @param {() => unknown} work */
async function waitingOn(control, work) {
  set(control, { "aria-busy": true });
  try {
    await work();
  } finally {
    set(control, { "aria-busy": null });
  }
}

/**
 * A button that sends one command. With a `warning`, it first shows that and asks for confirmation.
 * @param {Room} room
 * @param {string} label
 * @param {Order} order
 * @param {{ warning?: string | false, done?: () => unknown, attributes?: Attributes }} [options]
 */
export function commandButton(room, label, order, { warning, done, attributes } = {}) {
  const send = async () => {
    if (warning && room.commands.offline) throw ownRefusal("offline");
    if (warning && !(await confirmed({ title: label, text: warning, action: label }))) return;
    await room.send(order);
    await done?.();
  };
  return button(label, send, { "data-key": JSON.stringify(order), ...room.commands.control(order), ...attributes });
}

/** Show on every control that sends a command whether it is waiting or off. @param {Room} room */
export function updateControls({ commands }) {
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-sends]")))
    set(each, commands.state(each.dataset.sends ?? "", "idle" in each.dataset, "repeats" in each.dataset));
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
 * @param {Submission} submission
 * @param {Child[]} fields
 */
export function form({ action, submit, control }, ...fields) {
  const fault = h("p", { class: "fault", role: "alert" });
  const sender = h("button", { class: "button primary", ...control }, action);
  /** @param {unknown} error */
  const refused = (error) => {
    if (!fault.isConnected || isQuiet(error)) return complain(error);
    write(fault, error instanceof Mistake ? error.message : refusalText(error));
    if (error instanceof Mistake) error.input.focus();
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    write(fault, "");
    // The button of a command is kept up to date by `updateControls`.
    oneAtATime(sender, sender.dataset.sends ? submit : () => waitingOn(sender, submit), refused);
  };
  return h("form", { class: "form", onsubmit }, ...fields, fault, sender);
}

/**
 * A sheet that holds a form, and closes once that has been accepted.
 * @param {Submission & { title: string }} options
 * @param {Child[]} fields
 */
export function openForm({ title, submit, ...rest }, ...fields) {
  const accept = async () => {
    await submit();
    sheet.close();
  };
  const sheet = openSheet({ title }, form({ ...rest, submit: accept }, ...fields));
  return sheet;
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "button-row" }, ...children);
}

/** Lays its children out in two columns. @param {Child[]} children */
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

/** A table's header row. @param {string[]} words Headings of text columns. @param {string[]} figures Headings of numeric ones. */
export function columns(words, figures = []) {
  const cells = [
    words.map((name) => h("th", { scope: "col" }, name)),
    figures.map((name) => h("th", { scope: "col", class: "figure" }, name)),
  ];
  return h("thead", {}, h("tr", {}, cells));
}

/** @type {WeakSet<Element>} */
const busy = new WeakSet();

/** @param {Element} control @param {() => unknown} act @param {(error: unknown) => void} refused */
async function oneAtATime(control, act, refused) {
  if (busy.has(control)) return;
  busy.add(control);
  try {
    await act();
  } catch (error) {
    refused(error);
  } finally {
    busy.delete(control);
  }
}
