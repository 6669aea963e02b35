/** After a zero: half or prison, for each even chance. */

/** @import { ChoiceView } from "../protocol.js" */
/** @import { Seat } from "../core/seat.js" */

import { button } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { betName } from "../core/wording.js";

export class Choices {
  element = h("section", { class: "choices", hidden: true, tabindex: -1, "aria-label": t("choice.title") });
  /** @type {((choice: ChoiceView) => Node) | undefined} */
  #explain;
  /** What had the focus before the choice took it. @type {Element | null} */
  #interrupted = null;
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    // The first drawing waits until the panel is in the page, and can take the focus.
    queueMicrotask(() =>
      seat.watch(
        () => [this.#offered, this.#timed, Boolean(this.#explain)],
        () => this.#draw(),
      ),
    );
  }

  /** @param {(choice: ChoiceView) => Node} explain Gives a note to show with each choice. */
  explainWith(explain) {
    this.#explain = explain;
    this.#seat.refresh();
  }

  get #offered() {
    return this.#seat.stage === "paid" ? this.#seat.choices : [];
  }

  /** Only a guest who is alone at an on-demand table may take their time. */
  get #timed() {
    const { table, room } = this.#seat;
    return table.pace !== "on-demand" || room.view.guests.filter((guest) => guest.table === table.id).length > 1;
  }

  #draw() {
    const choices = this.#offered;
    const focused = this.element.contains(document.activeElement);
    const opening = this.element.hidden && choices.length > 0;
    if (opening) this.#interrupted = document.activeElement;
    fill(
      this.element,
      h("h2", {}, t("choice.title")),
      h("p", { class: "muted" }, t("choice.means"), this.#timed && ` ${t("choice.timed")}`),
      h(
        "div",
        { class: "choice-list" },
        choices.map((choice) => this.#row(choice)),
      ),
    );
    this.element.hidden = !choices.length;
    // The panel takes the focus, and not a button, lest a key that was meant for Spin make the choice.
    if (choices.length && (opening || focused)) this.element.focus();
    else if (focused && this.#interrupted instanceof HTMLElement) this.#interrupted.focus();
  }

  /** @param {ChoiceView} offered */
  #row(offered) {
    const { position, stake, half } = offered;
    /** @param {"half" | "prison"} choice @param {string} amount */
    const answer = (choice, amount) => {
      const send = () => this.#seat.send("choose", { position, choice });
      return button(t(`choice.${choice}`, { amount: money(amount) }), send, { "data-choice": choice });
    };
    const name = t("slip.item", { amount: money(stake), bet: betName(position) });
    return h(
      "div",
      { class: "choice", role: "group", "aria-label": name, "data-chance": position },
      h("strong", {}, name),
      answer("half", half),
      answer("prison", stake),
      this.#explain && h("div", { class: "choice-note" }, this.#explain(offered)),
    );
  }
}
