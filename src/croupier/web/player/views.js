/** A phone shows one of the layout, the wheel and the racetrack. These buttons choose, and so does the round. */

/** @import { Seat } from "../core/seat.js" */

import { h, set } from "../core/dom.js";
import { roundButton } from "../core/icons.js";
import { t } from "../core/text.js";
import { openRules } from "./rules.js";

const VIEWS = /** @type {const} */ (["wheel", "racetrack"]);

/** @param {Seat} seat @param {HTMLElement} salon */
export function views(seat, salon) {
  const buttons = VIEWS.map((view) =>
    roundButton(view, t(`view.${view}`), () => show(salon.dataset.view === view ? "cloth" : view)),
  );

  /** @param {string} view */
  function show(view) {
    salon.dataset.view = view;
    for (const [nth, button] of buttons.entries()) set(button, { "aria-pressed": VIEWS[nth] === view });
  }

  // The wheel comes forward for a spin, unless a real one is there to watch. The layout returns for the result.
  const spinning = () => seat.table.pace !== "live" && (seat.table.phase === "closed" || seat.stage === "called");
  seat.watch(
    () => [spinning(), seat.open],
    () => show(spinning() ? "spin" : "cloth"),
  );
  return h(
    "div",
    { class: "views" },
    buttons,
    roundButton("limits", t("rules.open"), () => openRules(seat)),
  );
}
