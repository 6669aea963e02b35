/** The ways to answer one part of a question. Each makes its controls, and calls `give` once. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Part, Question } from "./answers.js" */
/** @import { Answer } from "./study.js" */
/** @import { Exhibit } from "./exhibit.js" */

import { locale, plural, t } from "../core/text.js";
import { placeName } from "../core/wording.js";
import { sound } from "../sound/sound.js";
import { fill, h, set, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { NumberPad } from "../ui/number-pad.js";
import { announce, toast } from "../ui/toast.js";
import { stacksOf } from "./diagram.js";
import { pointOn } from "./pointing.js";
import { answerText } from "./wording.js";

/** `signal` is aborted when the part is over. @typedef {{ question: Question, part: Part, exhibit: Exhibit, give: (answer: Answer) => void, signal: AbortSignal }} Turn */

const MOST_DIGITS = 16;

/**
 * Take keys wherever the focus is, unless a sheet is open. Enter on a button is left to that button.
 * @param {AbortSignal} signal @param {(key: string) => unknown} take It says whether the key meant anything.
 */
export function onKeys(signal, take) {
  /** @param {KeyboardEvent} event */
  const heard = (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    // A key that is held must not run on through the next question.
    if (repeat && /^(Enter|\d| )$/.test(key)) return event.preventDefault();
    if (/^(Enter| )$/.test(key) && target instanceof Element && target.closest("button:focus-visible, a")) return;
    if (take(key)) event.preventDefault();
  };
  addEventListener("keydown", heard, { signal });
}

/** A press leaves the focus where it is, so that Enter still means "answer". @param {Child} face @param {() => unknown} onclick */
function key(face, onclick, attributes = {}) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h("button", { class: "button", type: "button", onclick, onmousedown, ...attributes }, face);
}

/** @param {() => unknown} onclick */
function answerKey(onclick) {
  return key(t("school.answer"), onclick, { class: "button primary answer", "aria-disabled": true });
}

/** @param {() => unknown} onclick @param {string} label */
function undoKey(onclick, label = t("action.undo")) {
  return key(icon("undo"), onclick, { class: "button undo", "aria-label": label, "data-repeats": true });
}

/** A count of chips, or an amount. @param {Turn} turn */
export function byKeypad({ part, give, signal }) {
  const point = (1.5).toLocaleString(locale)[1];
  const shape = part.form === "amount" ? /^\d+(\.\d{0,2})?$/ : /^\d+$/;
  const readout = h("output", { class: "readout" });
  const submit = () => typed && give(part.form === "amount" ? typed : Number(typed));
  const answer = answerKey(submit);
  let typed = "";
  /** Whether the mark in `typed` was not this language's decimal mark, and so may be separating thousands. */
  let mayGroup = false;

  /** @param {string} text */
  function show(text) {
    const ungrouped = mayGroup ? text.replace(/^([1-9]\d*)\.(\d{3})$/, "$1$2") : text;
    const tidy = ungrouped.replace(/^\./, "0.").replace(/^0(?=\d)/, "");
    if (tidy.length <= MOST_DIGITS && (!tidy || shape.test(tidy))) typed = tidy;
    write(readout, typed.replace(".", point));
    set(answer, { "aria-disabled": !typed });
    return true;
  }

  /** In English, "1,700" is 1700 and "1,70" is 1.70. @param {string} sign A digit, a point or a comma. */
  function add(sign) {
    if (/\d/.test(sign)) return show(typed + sign);
    if (!typed.includes(".")) mayGroup = sign !== point;
    return show(`${typed}.`);
  }

  onKeys(signal, (key) => {
    if (key === "Enter") return submit();
    if (key === "Backspace") return show(typed.slice(0, -1));
    return /^[\d.,]$/.test(key) && add(key);
  });
  /** @param {string} digit */
  const digitKey = (digit) =>
    key(digit === "." ? point : digit, () => add(digit === "." ? point : digit), {
      "data-repeats": true,
      style: { "grid-area": digit === "." ? "point" : `d${digit}` },
    });
  const digits = [...(part.form === "amount" ? "1234567890." : "1234567890")].map(digitKey);
  const undo = undoKey(() => show(typed.slice(0, -1)), t("school.delete"));
  return [
    h("div", { class: "keypad", role: "group", "aria-label": t("school.keypad") }, readout, digits, undo, answer),
  ];
}

/** The digits pick too. @param {Turn} turn */
export function byChoice({ part, give, signal }) {
  const options = Object.keys(part.options);
  onKeys(signal, (key) => {
    const option = /^\d$/.test(key) && options[Number(key) - 1];
    if (option) give(option);
    return option;
  });
  const faces = options.map((option) => answerText(part, option));
  const buttons = options.map((option, nth) =>
    key(faces[nth], () => give(option), { lang: part.language, "data-option": option, "aria-keyshortcuts": nth + 1 }),
  );
  const abreast = options.length > 4 || faces.every((face) => face.length < 22);
  return [h("div", { class: `options ${abreast ? "abreast" : ""}` }, buttons)];
}

/** Some pockets in order, on the dealer's own pad. Typed ones end with a space or Enter. @param {Turn} turn */
export function byPockets({ part, exhibit, give, signal }) {
  const count = /** @type {string[]} */ (part.answer).length;
  /** @type {string[]} */
  const named = [];
  const pad = new NumberPad(exhibit.house, () => (pad.picked && !pad.digits ? enter() : show()));
  const all = () => [...named, ...(pad.picked ? [pad.picked.pocket] : [])].slice(0, count);
  const submit = () => all().length === count && give(all());
  const answer = answerKey(submit);

  function show() {
    exhibit.showArc(all(), count);
    set(answer, { "aria-disabled": all().length < count });
  }

  function enter() {
    named.splice(0, count, ...all());
    announce(named.join(" "));
    pad.pick("");
    return true;
  }

  function undo() {
    if (!pad.digits) named.pop();
    pad.pick("");
  }

  // Before the pad's own listener, which takes a typed digit back.
  onKeys(signal, (key) => {
    if (key === "Backspace" && !pad.digits) undo();
    if (key === "Enter" && submit() !== false) return true;
    return /^(Enter| |,)$/.test(key) && enter();
  });
  pad.listen(signal, () => {});
  set(pad.element, { "aria-label": t("school.pockets"), onmousedown: (event) => event.preventDefault() });
  show();
  return [pad.element, h("div", { class: "desk-row" }, undoKey(undo), answer)];
}

/** Chips laid on the inside positions. @param {Turn} turn */
export function byLayout({ question: { chip }, part, exhibit: { diagram }, give, signal }) {
  /** @type {[position: string, chips: number][]} */
  const presses = [];
  let inHand = 1;
  const laid = (worth = 1) => {
    /** @type {Record<string, number>} */
    const chips = {};
    for (const [name, count] of presses) chips[name] = (chips[name] ?? 0) + count * worth;
    return chips;
  };
  const note = h("output", { class: "desk-note" });
  const submit = () => presses.length > 0 && give(laid());
  const answer = answerKey(submit);
  const total = () =>
    plural(
      "school.laid",
      presses.reduce((all, [, count]) => all + count, 0),
    );

  function show() {
    diagram.show({ stacks: stacksOf(laid(chip)) });
    write(note, total());
    set(answer, { "aria-disabled": !presses.length });
    for (const [nth, each] of rack.entries()) set(each, { "aria-pressed": part.rack[nth] === inHand });
    return true;
  }

  const undo = () => presses.pop() && show();
  /** @param {number} count */
  const pickUp = (count) => {
    inHand = count;
    return show();
  };
  const rack = part.rack.map((count) =>
    key(count, () => pickUp(count), { "aria-label": plural("school.a-press", count) }),
  );
  pointOn(
    diagram,
    {
      among: ({ name }) => /^\d/.test(name),
      point: (spot) => write(note, spot ? placeName(spot.name) : total()),
      press: (spot) => {
        if (!laid()[spot.name]) diagram.cloth.putChipsAt(spot);
        presses.push([spot.name, inHand]);
        sound.chip();
        show();
      },
    },
    signal,
  );
  onKeys(signal, (key) => {
    if (key === "Enter") return submit();
    return /^(Backspace|Delete)$/.test(key) ? undo() : part.rack.includes(Number(key)) && pickUp(Number(key));
  });
  show();
  const hand = rack.length > 0 && h("div", { class: "hand", role: "group", "aria-label": t("rack.label") }, rack);
  return [note, h("div", { class: "desk-row" }, undoKey(undo), hand, answer)];
}

/** One number, on the cloth. @param {Turn} turn */
export function byMarker({ exhibit: { diagram }, give, signal }) {
  pointOn(diagram, { among: ({ kind }) => kind === "straight", press: ({ name }) => give(name) }, signal);
  return [];
}

/** The stacks to be cleared. A second tap puts one back. @param {Turn} turn */
export function bySweep({ question: { stacks }, exhibit: { diagram }, give, signal }) {
  /** @type {Set<string>} */
  const swept = new Set();
  const submit = () => swept.size > 0 && give(Object.fromEntries([...swept].map((name) => [name, 1])));
  const answer = fill(answerKey(submit), t("school.cleared"));
  const buttons = pointOn(
    diagram,
    {
      among: ({ name }) => stacks.some((stack) => stack.position === name && !stack.imprisoned),
      press: ({ name }) => {
        if (!swept.delete(name)) swept.add(name);
        sound.chip();
        show();
      },
      pressPrison: () => toast(t("school.prison-waits")),
    },
    signal,
  );

  function show() {
    diagram.show({ stacks: stacks.filter((stack) => stack.imprisoned || !swept.has(stack.position)) });
    for (const [name, button] of buttons) set(button, { "aria-pressed": swept.has(name) });
    set(answer, { "aria-disabled": !swept.size });
  }

  onKeys(signal, (key) => key === "Enter" && submit());
  show();
  const note = stacks.some((stack) => stack.imprisoned) && h("p", { class: "desk-note" }, t("school.prison-waits"));
  return [note, h("div", { class: "desk-row" }, answer)];
}
