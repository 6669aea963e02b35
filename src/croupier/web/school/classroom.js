/** The screen on which questions are put: a bar, the prompt, the stage, and the desk where they are answered. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Answer, Course, Question } from "./course.js" */
/** @import { Attempt } from "./marking.js" */

import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { fill, h, set, write } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { byChoice, byDolly, byKeypad, byLayout, byPockets, bySweep, onKeys } from "./answering.js";
import { explanation } from "./explanation.js";
import { isRight } from "./marking.js";
import { openPrimer } from "./primer.js";
import { Stage } from "./stage.js";
import { byThrow } from "./throwing.js";
import { answerText, courseTitle, maximumsText, worded } from "./wording.js";

const FLASH = 1400;
const FORMS = {
  chips: byKeypad,
  amount: byKeypad,
  choice: byChoice,
  pockets: byPockets,
  layout: byLayout,
  dolly: byDolly,
  sweep: bySweep,
  throw: byThrow,
};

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
  #stage;

  /**
   * @param {Course} course
   * @param {{ title: string, subject?: string, skip?: string, leave?: () => unknown }} options `skip` names a way out of a
   * question. With a `subject`, its primer is at hand.
   * @param {AbortSignal} signal Once it is aborted, nothing that is awaited here ever ends.
   */
  constructor(course, { title, subject, skip, leave = () => go("#school") }, signal) {
    this.#signal = signal;
    this.#stage = new Stage(course, signal);
    this.#skipping = skip;
    signal.addEventListener("abort", () => this.#turn.abort());
    const bar = h(
      "div",
      { class: "school-bar" },
      roundButton("back", t("school.back"), leave),
      h("div", { class: "grow" }, h("h1", {}, title), h("p", { class: "hint" }, courseTitle(course))),
      this.gauge,
      subject && roundButton("limits", t("school.primer"), () => openPrimer(course, subject)),
      this.#marks,
    );
    const scene = h("div", { class: "scene" }, this.#stage.element, this.#flash);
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
    const { house } = this.#stage;
    if (question.scene === "wheel" && question.pocket) await this.#ballAtRest();
    this.#display(question);
    const began = performance.now();
    /** @type {Answer[]} */
    const given = [];
    for (const part of question.parts) {
      /** @type {Answer | undefined} */
      const answer = await this.#offer((give, signal) => {
        this.#skip = () => give(undefined);
        const label = worded(house, part.label);
        const controls = FORMS[part.form]({ question, part, stage: this.#stage, give, signal });
        const skip = this.#skipping && button(this.#skipping, this.skip, { class: "skip" });
        this.#stage.light(part.lit);
        set(this.element, { "data-form": part.form });
        announce(label);
        return [soFar(house, question, given), h("div", { class: "asked-for" }, h("p", {}, label), skip), ...controls];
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
      const lines = explanation(this.#stage, attempt, signal);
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
    fill(this.#prompt, worded(this.#stage.house, question.prompt), " ", posted && h("small", {}, posted));
    set(this.element, { "data-scene": question.scene });
    this.#stage.show(question);
  }

  async #ballAtRest() {
    const { rests, house } = this.#stage;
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
 * @param {Course["house"]} house @param {Question} question @param {Answer[]} given
 */
function soFar(house, { parts }, given) {
  const said = given.flatMap((answer, nth) => {
    const part = parts[nth];
    if (part.lit.length || part.form === "pockets") return [];
    const label = t("school.labelled", { label: worded(house, part.label) });
    return h("span", {}, label, " ", h("b", { lang: part.language }, answerText(house, part, answer)));
  });
  return said.length > 0 && h("p", { class: "so-far" }, said);
}
