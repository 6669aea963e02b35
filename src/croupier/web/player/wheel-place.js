/** The wheel, with the number shown large at its heart once the ball has come to rest. */

/** @import { Seat } from "../core/seat.js" */

import { numberBadge } from "../cloth/numbers.js";
import { fill, h, set } from "../core/dom.js";
import { t } from "../core/text.js";
import { Wheel } from "../wheel/wheel.js";

/** @param {Seat} seat */
export function wheelPlace(seat) {
  const wheel = set(new Wheel(), { "aria-label": t("view.wheel") });
  const medal = h("div", { class: "medal", "aria-hidden": true });
  seat.follow(() => wheel.show(seat.house, seat.table, seat.room.now));
  seat.watch(
    () => seat.pocket,
    (pocket) => fill(medal, pocket && numberBadge(seat.house, pocket)),
  );
  return h("div", { class: "wheel-place" }, h("div", { class: "wheel-well" }, wheel, medal));
}
