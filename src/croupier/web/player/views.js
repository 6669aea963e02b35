/** A phone shows one of the layout, the wheel and the racetrack. These buttons choose, and so does the round. */

/** @import { Seat } from "../net/seat.js" */

import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { framed, rendered } from "../ui/render.js";
import { openRules } from "./rules.js";

const VIEWS = /** @type {const} */ (["wheel", "racetrack"]);

/** @param {Seat} seat @param {HTMLElement} salon */
export function views(seat, salon) {
  // The wheel comes forward for a spin, unless a real one is there to watch. The layout returns for the result.
  const spinning = () => seat.table.pace !== "live" && (seat.table.phase === "closed" || seat.justRested);
  const usual = () => (spinning() ? "spin" : "cloth");
  /** @type {string} */
  let shown = usual();
  seat.when(
    () => [spinning(), seat.open],
    () => {
      shown = usual();
    },
  );
  /** @param {string} view */
  const turnTo = (view) => () => {
    shown = shown === view ? "cloth" : view;
    seat.refresh();
  };
  framed(seat, salon, () => ({ "data-view": shown }));
  return rendered(seat, () =>
    h(
      "div",
      { class: "views" },
      VIEWS.map((view) => roundButton(view, t(`view.${view}`), turnTo(view), { "aria-pressed": shown === view })),
      roundButton("limits", t("rules.open"), () => openRules(seat)),
    ),
  );
}
