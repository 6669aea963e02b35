/** The truth about the slip on the layout. */

/** @import { OddsView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Overlay } from "./overlay.js" */

import { headlines } from "../charts/headlines.js";
import { toneOf } from "../cloth/slip.js";
import { fraction, money, percent } from "../core/money.js";
import { t } from "../core/text.js";
import { hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { followOdds, net, size } from "./odds.js";
import { numberGrid, openTool, overlaySwitch } from "./parts.js";
import { standing } from "./slips.js";

/** @param {Seat} seat @param {Overlay} overlay */
export function openTruth(seat, overlay) {
  const body = h("div", { class: "stacked" });
  const sheet = openTool(seat, { title: t("truth.title"), wide: true });
  fill(sheet.body, overlaySwitch(overlay, "truth"), body);
  followOdds(seat, sheet.signal, (odds) => fill(body, odds ? told(seat, odds) : hint(t("truth.none"))));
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
      return { text: net(amount), attributes: { class: toneOf(fraction(amount)) } };
    }),
    hint(
      t("truth.means"),
      onAChance && (house.zero === "choice" || house.zero === "prison") && ` ${t(`truth.zero.${house.zero}`)}`,
      house.lucky && ` ${t("truth.lucky")}`,
      seat.prison.length > 0 && ` ${t("truth.imprisoned")}`,
    ),
  ];
}
