/** The truth about the slip on the layout. */

/** @import { OddsView } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */
/** @import { Overlay } from "./overlay.js" */

import { fill, h } from "../core/dom.js";
import { fraction, money, percent } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/text.js";
import { followOdds, net, size } from "./odds.js";
import { aside, headlines, numberGrid, overlaySwitch } from "./parts.js";
import { standing } from "./slips.js";

/** @param {Seat} seat @param {Overlay} overlay */
export function openTruth(seat, overlay) {
  const body = h("div", { class: "stacked" });
  const sheet = openSheet(
    { title: t("truth.title"), wide: true, class: "insight" },
    overlaySwitch(overlay, "truth"),
    body,
  );
  seat.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });
  followOdds(seat, sheet.signal, (odds) => fill(body, odds ? told(seat, odds) : aside(t("truth.none"))));
}

/** @param {Seat} seat @param {OddsView} odds */
function told(seat, odds) {
  const { house } = seat;
  const slip = standing(seat);
  const onAChance = house.positions.some(({ name, kind }) => kind === "even-chance" && name in slip);
  /** @param {string} amount */
  const exactly = (amount) => (amount.includes("/") ? t("truth.exactly", { fraction: amount.replace("-", "") }) : "");
  return [
    headlines(
      [t("slip.staked"), money(odds.staked)],
      [t("truth.ahead"), percent(odds.p_ahead, 1), exactly(odds.p_ahead)],
      [t("truth.loss"), size(odds.expected_net), exactly(odds.expected_net)],
      [t("truth.edge"), percent(odds.house_edge), exactly(odds.house_edge)],
    ),
    h("h3", {}, t("truth.pockets")),
    numberGrid(house, t("truth.pockets"), (pocket) => {
      const amount = odds.net_by_pocket[pocket];
      return { text: net(amount), attributes: { class: ["behind", "", "ahead"][Math.sign(fraction(amount)) + 1] } };
    }),
    aside(
      t("truth.means"),
      onAChance && (house.zero === "choice" || house.zero === "prison") && ` ${t(`truth.zero.${house.zero}`)}`,
      seat.prison.length > 0 && ` ${t("truth.imprisoned")}`,
    ),
  ];
}
