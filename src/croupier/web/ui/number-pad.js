/** The number pad on which a dealer enters the winning number. */

/** @import { HouseView, PocketView } from "../protocol.js" */

import { t } from "../core/text.js";
import { h, set } from "./dom.js";

/** A button for each pocket. A tap only selects one, and the caller confirms it, so that a double tap enters nothing. */
export class NumberPad {
  /** @type {PocketView | undefined} */
  picked;
  /** What has come from the keyboard since the last tap. */
  digits = "";
  #pockets;
  #changed;

  /**
   * @param {HouseView} house
   * @param {() => void} changed
   */
  constructor(house, changed) {
    this.#changed = changed;
    this.#pockets = [...house.pockets].sort((a, b) => +a.pocket - +b.pocket || a.pocket.length - b.pocket.length);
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

  /** Select a pocket, or none if the wheel lacks it. @param {string} pocket @param {string} [digits] If it was typed. */
  pick(pocket, digits = "") {
    this.digits = digits;
    this.picked = this.#pockets.find((each) => each.pocket === pocket);
    for (const key of this.element.children)
      set(/** @type {HTMLElement} */ (key), { "aria-pressed": key.textContent === pocket });
    this.#changed();
  }

  /**
   * Accept digits from the keyboard while the pad is shown. A third digit starts a new number, except in 000.
   * @param {AbortSignal} signal @param {() => void} typed
   */
  listen(signal, typed) {
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key, target, ctrlKey, metaKey, altKey }) => {
      const elsewhere =
        target instanceof Element &&
        (target.closest("input, select") || target.closest("dialog") !== this.element.closest("dialog"));
      if (this.element.hidden || !/^(\d|Backspace)$/.test(key) || elsewhere || ctrlKey || metaKey || altKey) return;
      const goesOn = this.digits.length === 1 || this.#pockets.some(({ pocket }) => pocket === this.digits + key);
      const kept = goesOn ? this.digits : "";
      const digits = key === "Backspace" ? this.digits.slice(0, -1) : kept + key;
      this.pick(digits.replace(/^0(?=[1-9])/, ""), digits);
      typed();
    };
    addEventListener("keydown", onkeydown, { signal });
  }
}
