/** The number pad. A tap only picks: confirming is another button, elsewhere, so that a double tap enters nothing. */

/** @import { HouseView, PocketView } from "../../protocol.js" */

import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";

export class NumberPad {
  /** @type {PocketView | undefined} */
  picked;

  /**
   * @param {HouseView} house
   * @param {() => void} changed
   */
  constructor(house, changed) {
    const pockets = house.pockets.toSorted((a, b) => +a.pocket - +b.pocket || a.pocket.length - b.pocket.length);
    const keys = pockets.map((each) => {
      const onclick = () => {
        this.reset();
        this.picked = each;
        key.ariaPressed = "true";
        changed();
      };
      const key = h("button", { type: "button", class: each.colour, "aria-pressed": false, onclick }, each.pocket);
      return key;
    });
    const zeros = pockets.filter((each) => each.colour === "green").length;
    this.element = h(
      "div",
      { class: "number-pad", role: "group", "aria-label": t("dealer.pad"), style: { "--zeros": zeros } },
      keys,
    );
  }

  reset() {
    this.picked = undefined;
    this.element.querySelector('[aria-pressed="true"]')?.setAttribute("aria-pressed", "false");
  }
}
