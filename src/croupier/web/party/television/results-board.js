/** A table that is played with real chips: its last number, the tally, the hot and cold numbers, and the payouts. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { Statistics } from "../../protocol.js" */

import { numberBadge } from "../../cloth/numbers.js";
import { withLucky } from "../../cloth/seated.js";
import { tallyBoard } from "../../cloth/tally.js";
import { plural, t } from "../../core/text.js";
import { zeroRule } from "../../core/wording.js";
import { sound } from "../../sound/sound.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { tablePicker } from "../attending.js";
import { callLine } from "./table.js";

const NAMED = 5;

/** @param {Seat} seat */
export function resultsBoard(seat) {
  const { house } = seat;
  const last = rendered(seat, () => {
    const pocket = seat.table.tally.at(-1);
    const said = pocket && h("p", { lang: seat.spoken }, seat.callFor(pocket));
    return h(
      "div",
      { class: "tv-last" },
      pocket && h("div", { "data-key": `${seat.table.result?.round} ${pocket}` }, numberBadge(house, pocket)),
      said,
    );
  });
  const call = callLine(seat, () => (seat.stage ? "" : seat.call));
  const payouts = house.limits.map(({ kind, pays }) =>
    h("li", {}, t(`kind.${kind}`), h("b", {}, t("tv.to-one", { pays }))),
  );
  seat.when(
    () => seat.call,
    (words) => sound.call(words, seat.spoken),
  );
  const luck = h("div", { class: "tv-lucky" });
  withLucky(seat, (lucky) => lucky.onTelevision(seat, luck, () => [seat]));
  return [
    h("div", { class: "tv-name" }, tablePicker(seat, { wheels: true })),
    h("div", { class: "tv-call" }, call),
    h("div", { class: "tv-tally" }, tallyBoard(seat)),
    last,
    hotAndCold(seat),
    luck,
    h("section", { class: "tv-pays" }, h("h2", {}, t("rules.pays")), h("ul", {}, payouts), h("p", {}, zeroRule(house))),
  ];
}

/** @param {Seat} seat */
function hotAndCold(seat) {
  /** @type {Statistics} */
  let statistics = { spins: 0, counts: {} };
  const count = async () => {
    statistics = await seat.room.request(`/tables/${seat.table.id}/statistics`).catch(() => statistics);
    seat.refresh();
  };
  seat.when(() => seat.table.result, count);
  count();
  return rendered(seat, () => {
    const { spins, counts } = statistics;
    const rising = Object.keys(counts).sort((a, b) => counts[a] - counts[b]);
    const ends = { hot: rising.filter((pocket) => counts[pocket]).reverse(), cold: spins ? rising : [] };
    const lists = Object.entries(ends).map(([end, pockets]) => [
      h("h2", {}, t(`statistics.${end}`)),
      h(
        "ul",
        { "data-end": end },
        pockets.slice(0, NAMED).map((pocket) => h("li", {}, numberBadge(seat.house, pocket), `×${counts[pocket]}`)),
      ),
    ]);
    return h("section", { class: "tv-heat" }, lists, h("p", {}, plural("tv.heat", spins)));
  });
}
