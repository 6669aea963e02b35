/** The wheel, with the number shown large at its heart once the ball has come to rest. */

/** @import { Seat } from "../net/seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { t } from "../core/text.js";
import { h, set } from "../ui/dom.js";
import { eachFrame, rendered } from "../ui/render.js";
import { closeUp } from "../wheel/close-up.js";
import { Wheel } from "../wheel/wheel.js";

/** @param {Seat} seat */
export function wheelPlace(seat) {
  const wheel = set(new Wheel(), { "aria-label": t("view.wheel") });
  const medal = rendered(seat, () =>
    h("div", { class: "medal", "aria-hidden": true }, seat.pocket && numberBadge(seat.house, seat.pocket)),
  );
  const turn = () => wheel.show(seat.house, seat.table, seat.room.now);
  eachFrame(seat, turn);
  turn();
  const well = h("div", { class: "wheel-well" }, wheel, medal, closeUp(seat));
  const place = h("div", { class: "wheel-place" }, well);
  const watcher = new ResizeObserver(([{ contentRect }]) =>
    set(well, { style: { "--side": `${Math.min(contentRect.width, contentRect.height)}px` } }),
  );
  watcher.observe(place);
  seat.signal.addEventListener("abort", () => watcher.disconnect());
  return place;
}
