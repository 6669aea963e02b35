/** The start of a drill's round or of a shift, which goes on after a reload until it is ended or left. */

/** @import { Question } from "./answers.js" */
/** @import { Study, Subject } from "./study.js" */
/** @import { Sitting } from "./progress.js" */

import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { fill } from "../ui/dom.js";
import { Classroom } from "./classroom.js";
import { openPrimer } from "./primer.js";
import { dropSitting, isNewTo, keepSitting, newSitting, unfinished, wasAsked } from "./progress.js";
import { newSeed } from "./study.js";

/** A round of a drill, or a shift, that is about to begin or to go on. */
export class Practice {
  #study;
  #kind;
  #isSet;

  /** @param {Study} study @param {Subject} kind @param {number} [seed] Of a paper that was set. */
  constructor(study, kind, seed) {
    this.#study = study;
    this.#kind = kind;
    this.#isSet = seed !== undefined;
    /** What was left unfinished. */
    this.kept = unfinished(study, kind).find((each) => seed === undefined || each.seed === seed);
    this.seed = seed ?? this.kept?.seed ?? newSeed();
  }

  /**
   * Show the classroom, and to a newcomer the primer. What was kept goes on, if it is of the same questions.
   * @param {HTMLElement} root @param {Question[]} questions
   * @param {{ skip?: string, again?: Sitting["again"] }} options @param {AbortSignal} signal
   */
  async begin(root, questions, { skip, again }, signal) {
    const [study, kind, { kept, seed }] = [this.#study, this.#kind, this];
    const sitting = kept && wasAsked(kept, questions) ? kept : { ...newSitting(study, kind, seed, questions), again };
    if (kept && kept !== sitting) dropSitting(kept);
    const leave = () => {
      dropSitting(sitting);
      go("#school");
    };
    const classroom = new Classroom(study, { title: t(`school.title.${kind}`), subject: kind, skip, leave }, signal);
    fill(root, classroom.element);
    if (!this.#isSet && sitting !== kept && isNewTo(study, kind)) await openPrimer(study, kind);
    if (!signal.aborted) keepSitting(sitting);
    return { classroom, sitting };
  }
}
