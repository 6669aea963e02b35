/** The number pad. A tap only picks: confirming is another button, elsewhere, so that a double tap enters nothing. */

/** @import { HouseView, PocketView } from "../../protocol.js" */

import { h, set } from "../../core/dom.js";
import { t } from "../../core/text.js";

const BETWEEN_DIGITS = 2000;

export class NumberPad {
  /** @type {PocketView | undefined} */
  picked;
  #pockets;
  #changed;

  /**
   * @param {HouseView} house
   * @param {() => void} changed
   */
  constructor(house, changed) {
    this.#changed = changed;
    this.#pockets = house.pockets.toSorted((a, b) => +a.pocket - +b.pocket || a.pocket.length - b.pocket.length);
    const keys = this.#pockets.map(({ pocket, colour }) =>
      h("button", { type: "button", class: colour, "aria-pressed": false, onclick: () => this.pick(pocket) }, pocket),
    );
    const zeros = this.#pockets.filter((each) => each.colour === "green").length;
    this.element = h(
      "div",
      { class: "number-pad", role: "group", "aria-label": t("dealer.pad"), style: { "--zeros": zeros } },
      keys,
    );
  }

  /** A number that the wheel lacks picks nothing. @param {string} pocket */
  pick(pocket) {
    this.picked = this.#pockets.find((each) => each.pocket === pocket);
    for (const key of this.element.children)
      set(/** @type {HTMLElement} */ (key), { "aria-pressed": key.textContent === pocket });
    this.#changed();
  }

  /** While the pad shows, take digits from the keyboard too. @param {AbortSignal} signal @param {() => void} typed */
  listen(signal, typed) {
    let digits = "";
    let typedAt = 0;
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key, target, timeStamp, ctrlKey, metaKey, altKey }) => {
      const elsewhere = target instanceof Element && target.closest("input, select, dialog");
      if (this.element.hidden || !/^\d$/.test(key) || elsewhere || ctrlKey || metaKey || altKey) return;
      digits = digits.length === 1 && timeStamp - typedAt < BETWEEN_DIGITS ? digits + key : key;
      typedAt = timeStamp;
      this.pick(digits);
      typed();
    };
    addEventListener("keydown", onkeydown, { signal });
  }
}
