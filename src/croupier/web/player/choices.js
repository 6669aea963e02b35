/** After a zero: half or prison, for each even chance. */

/** @import { ChoiceView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { commandButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { eachFrame, rendered } from "../ui/render.js";

export class Choices {
  /** @type {((choice: ChoiceView) => Node) | undefined} */
  #explain;
  /** What had the focus before the choice took it. @type {Element | null} */
  #interrupted = null;
  #count = 0;
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.element = rendered(seat, () => this.#render());
    eachFrame(seat, () => this.#focus());
    requestAnimationFrame(() => this.#focus());
  }

  /** @param {(choice: ChoiceView) => Node} explain Gives a note to show with each choice. */
  explainWith(explain) {
    this.#explain = explain;
    this.#seat.refresh();
  }

  get #offered() {
    return this.#seat.stage === "paid" ? this.#seat.choices : [];
  }

  #render() {
    const { phase, deadline } = this.#seat.table;
    const choices = this.#offered;
    return h(
      "section",
      { class: "choices", hidden: !choices.length, tabindex: -1, "aria-label": t("choice.title") },
      h("h2", {}, t("choice.title")),
      h(
        "p",
        { class: "muted" },
        t("choice.means"),
        phase === "choosing" && deadline !== null && ` ${t("choice.timed")}`,
      ),
      h(
        "div",
        { class: "choice-list" },
        choices.map((choice) => this.#row(choice)),
      ),
    );
  }

  /** The panel takes the focus, and not a button, lest a key that was meant for something else make the choice. */
  #focus() {
    const [was, count] = [this.#count, this.#offered.length];
    const lost = document.activeElement === document.body || this.element.contains(document.activeElement);
    if (count && !was) this.#interrupted = document.activeElement;
    if (count && (!was || (lost && count !== was))) this.element.focus();
    else if (!count && was && lost && this.#interrupted instanceof HTMLElement) this.#interrupted.focus();
    this.#count = count;
  }

  /** @param {ChoiceView} offered */
  #row(offered) {
    const { position, stake, half } = offered;
    const { room, table } = this.#seat;
    /** @param {"half" | "prison"} choice @param {string} amount */
    const answer = (choice, amount) =>
      commandButton(
        room,
        t(`choice.${choice}`, { amount: money(amount) }),
        { type: "choose", table: table.id, round: table.round, position, choice },
        { attributes: { "data-choice": choice } },
      );
    const name = t("slip.item", { amount: money(stake), bet: betName(position) });
    return h(
      "div",
      { class: "choice", role: "group", "aria-label": name, "data-chance": position, "data-key": position },
      h("strong", {}, name),
      answer("half", half),
      answer("prison", stake),
      this.#explain && h("div", { class: "choice-note" }, this.#explain(offered)),
    );
  }
}
