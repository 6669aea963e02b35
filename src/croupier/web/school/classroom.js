/** The screen on which questions are put: a bar, the prompt, the exhibit, and the desk where they are answered. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Question } from "./answers.js" */
/** @import { Answer, Study, Subject } from "./study.js" */
/** @import { Attempt } from "./marking.js" */

import { remarkText } from "../core/remarks.js";
import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { fill, h, set, write } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { byChoice, byKeypad, byLayout, byMarker, byPockets, bySweep, onKeys } from "./answering.js";
import { Exhibit } from "./exhibit.js";
import { explanation } from "./explanation.js";
import { isRight } from "./marking.js";
import { openPrimer } from "./primer.js";
import { byThrow } from "./throwing.js";
import { answerText, maximumsText, studyTitle } from "./wording.js";

const FLASH = 1400;
const FORMS = {
  chips: byKeypad,
  amount: byKeypad,
  choice: byChoice,
  pockets: byPockets,
  layout: byLayout,
  marker: byMarker,
  sweep: bySweep,
  throw: byThrow,
};

/** Puts one question after another, and explains those that were answered wrongly. */
export class Classroom {
  /** For a count or a clock, in the bar. */
  gauge = h("span", { class: "gauge" });
  #marks = h("div", { class: "marks-row", "aria-hidden": true });
  #prompt = h("h2", { class: "prompt", "aria-live": "polite" });
  #flash = h("div", { class: "flash", role: "status" });
  #desk = h("div", { class: "school-desk", tabindex: -1, role: "group", "aria-label": t("school.desk") });
  #turn = new AbortController();
  #skip = () => {};
  #skipping;
  #signal;
  #exhibit;

  /**
   * @param {Study} study
   * @param {{ title: string, subject?: Subject, skip?: string, leave?: () => unknown }} options `skip` names a way out of a
   * question. With a `subject`, its primer is at hand.
   * @param {AbortSignal} signal Once it is aborted, nothing that is awaited here ever ends.
   */
  constructor(study, { title, subject, skip, leave = () => go("#school") }, signal) {
    this.#signal = signal;
    this.#exhibit = new Exhibit(study, signal);
    this.#skipping = skip;
    signal.addEventListener("abort", () => this.#turn.abort());
    const bar = h(
      "div",
      { class: "school-bar" },
      roundButton("back", t("school.back"), leave),
      h("div", { class: "grow" }, h("h1", {}, title), h("p", { class: "hint" }, studyTitle(study))),
      this.gauge,
      subject && roundButton("limits", t("school.primer"), () => openPrimer(study, subject)),
      this.#marks,
    );
    const scene = h("div", { class: "scene" }, this.#exhibit.element, this.#flash);
    this.element = h("div", { class: "classroom baize" }, bar, this.#prompt, scene, this.#desk);
  }

  /** One mark for each of `count` questions. @param {number} count @param {{ right: boolean }[]} answers Those so far. */
  mark(count, answers, { secret = false } = {}) {
    const marks = answers.map(({ right }) => (secret ? "done" : right ? "right" : "wrong"));
    fill(
      this.#marks,
      Array.from({ length: count }, (_, nth) => h("i", { class: marks[nth] })),
    );
  }

  /** A word that passes, and holds nothing up. @param {string} text */
  flash(text) {
    const word = h("span", {}, text);
    fill(this.#flash, word);
    setTimeout(() => word.remove(), FLASH);
  }

  /** Put each part of a question in turn. @param {Question} question @returns {Promise<Attempt>} */
  async ask(question) {
    if (question.scene === "wheel" && question.pocket) await this.#ballAtRest();
    this.#display(question);
    const began = performance.now();
    /** @type {Answer[]} */
    const given = [];
    for (const part of question.parts) {
      /** @type {Answer | undefined} */
      const answer = await this.#offer((give, signal) => {
        this.#skip = () => give(undefined);
        const label = remarkText(part.label);
        const controls = FORMS[part.form]({ question, part, exhibit: this.#exhibit, give, signal });
        const skip = this.#skipping && button(this.#skipping, this.skip, { class: "skip" });
        this.#exhibit.light(part.lit);
        set(this.element, { "data-form": part.form });
        announce(label);
        return [soFar(question, given), h("div", { class: "asked-for" }, h("p", {}, label), skip), ...controls];
      });
      if (answer === undefined) break;
      given.push(answer);
    }
    const right = question.parts.every((part, nth) => isRight(part, given[nth]));
    return { question, given, right, time: performance.now() - began };
  }

  /** End the question that is being asked, as it stands. */
  skip = () => this.#skip();

  /** Show what was wrong and why, until the trainee goes on. @param {Attempt} attempt */
  explain(attempt) {
    fill(this.#flash);
    return this.#offer((give, signal) => {
      const onward = () => give(undefined);
      const lines = explanation(this.#exhibit, attempt, signal);
      onKeys(signal, (key) => key === "Enter" && (onward() ?? true));
      set(this.element, { "data-form": "explanation" });
      announce(lines.textContent ?? "");
      return [lines, button(t("school.go-on"), onward, { class: "button primary go-on" })];
    });
  }

  /** Go back to a question that is over, and explain it. @param {Attempt} attempt */
  review(attempt) {
    this.#display(attempt.question);
    return this.explain(attempt);
  }

  /** @param {Question} question */
  #display(question) {
    const posted = maximumsText(question);
    fill(this.#prompt, remarkText(question.prompt), " ", posted && h("small", {}, posted));
    set(this.element, { "data-scene": question.scene });
    this.#exhibit.show(question);
  }

  async #ballAtRest() {
    const { rests, house } = this.#exhibit;
    if (rests <= Date.now()) return;
    write(this.#prompt, t("school.ball-slows"));
    await this.#offer((give, signal) => {
      const timer = setTimeout(give, rests - Date.now());
      signal.addEventListener("abort", () => clearTimeout(timer));
      set(this.element, { "data-form": "throw" });
      return [h("p", { class: "laps", lang: house.calls }, house.closing_call)];
    });
  }

  /**
   * Fill the desk with controls, until one of them gives a value.
   * @param {(give: (value: any) => void, signal: AbortSignal) => Child[]} controls
   * @returns {Promise<any>}
   */
  #offer(controls) {
    return new Promise((resolve) => {
      if (this.#signal.aborted) return;
      const turn = new AbortController();
      this.#turn = turn;
      /** @param {unknown} value */
      const give = (value) => {
        turn.abort();
        resolve(value);
      };
      fill(this.#desk, ...controls(give, turn.signal));
      if (!document.querySelector("dialog[open]")) this.#desk.focus({ preventScroll: true });
    });
  }
}

/**
 * The earlier answers, which the next one builds on. Those that are each about a stack of their own stand alone.
 * @param {Question} question @param {Answer[]} given
 */
function soFar({ parts }, given) {
  const said = given.flatMap((answer, nth) => {
    const part = parts[nth];
    if (part.lit.length || part.form === "pockets") return [];
    const label = t("school.labelled", { label: remarkText(part.label) });
    return h("span", {}, label, " ", h("b", { lang: part.language }, answerText(part, answer)));
  });
  return said.length > 0 && h("p", { class: "so-far" }, said);
}
