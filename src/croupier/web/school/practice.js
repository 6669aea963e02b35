/** The start of a drill's round or of a shift, which goes on after a reload until it is ended or left. */

/** @import { Course, Question } from "./course.js" */
/** @import { Sitting } from "./progress.js" */

import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { fill } from "../ui/dom.js";
import { Classroom } from "./classroom.js";
import { newSeed } from "./course.js";
import { openPrimer } from "./primer.js";
import { dropSitting, isNewTo, keepSitting, newSitting, sittingsOf, wasAsked } from "./progress.js";

export class Practice {
  #course;
  #kind;
  #isSet;

  /** @param {Course} course @param {string} kind A drill, or "table". @param {number} [seed] Of a paper that was set. */
  constructor(course, kind, seed) {
    this.#course = course;
    this.#kind = kind;
    this.#isSet = seed !== undefined;
    /** What was left unfinished. */
    this.kept = sittingsOf(course, kind).find((each) => seed === undefined || each.seed === seed);
    this.seed = seed ?? this.kept?.seed ?? newSeed();
  }

  /**
   * Show the classroom, and to a newcomer the primer. What was kept goes on, if it is of the same questions.
   * @param {HTMLElement} root @param {Question[]} questions
   * @param {{ skip?: string, again?: Sitting["again"] }} options @param {AbortSignal} signal
   */
  async begin(root, questions, { skip, again }, signal) {
    const [course, kind, { kept, seed }] = [this.#course, this.#kind, this];
    const sitting = kept && wasAsked(kept, questions) ? kept : { ...newSitting(course, kind, seed, questions), again };
    if (kept && kept !== sitting) dropSitting(kept);
    const leave = () => {
      dropSitting(sitting);
      go("#school");
    };
    const classroom = new Classroom(course, { title: t(`school.title.${kind}`), subject: kind, skip, leave }, signal);
    fill(root, classroom.element);
    if (!this.#isSet && sitting !== kept && isNewTo(course, kind)) await openPrimer(course, kind);
    if (!signal.aborted) keepSitting(sitting);
    return { classroom, sitting };
  }
}
