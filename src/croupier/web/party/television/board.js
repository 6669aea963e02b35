/** The standings on the television. Thirty fit at once; more take turns. */

/** @import { Room } from "../../core/room.js" */
/** @import { Seat } from "../../core/seat.js" */
/** @import { RoomView } from "../../protocol.js" */

import { toneOf, winnings } from "../../cloth/slip.js";
import { h } from "../../core/dom.js";
import { money, signed } from "../../core/money.js";
import { t } from "../../core/text.js";
import { redraw } from "../following.js";
import { guestName } from "../naming.js";
import { ranked, standingsTitle } from "../standings.js";

const PAGE = 30;
const TURN = 8000;
const PODIUM = 3;
/** The most guests that each arrangement in boards.css holds, and whether it has room for what they have in all. */
const SIZES = [
  { name: "handful", most: 5, roomy: true },
  { name: "few", most: 8, roomy: true },
  { name: "many", most: 18, roomy: false },
];
const CROWD = { name: "crowd", roomy: false };

/** @param {Room} room */
export function board(room) {
  const element = h("section", { class: "tv-board", "aria-label": t("party.standings") });
  /** @type {Seat | null} */
  let seat = null;
  let turns = 0;
  const update = () => {
    const { view } = room;
    const places = ranked(view);
    const pages = Math.max(Math.ceil(places.length / PAGE), 1);
    const first = (turns % pages) * PAGE;
    const table = room.table(seat?.table.id);
    const payouts = (table?.phase === "result" && table.result?.payouts) || [];
    const size = SIZES.find(({ most }) => places.length <= most) ?? CROWD;
    const items = places.slice(first, first + PAGE).map(({ guest, place }) => {
      const won = payouts.some((payout) => payout.guest === guest.id && winnings(payout) > 0);
      const choosing = guest.choices.some((each) => each.table === table?.id);
      return h(
        "li",
        { class: won && "won" },
        h("span", { class: "place" }, place),
        guestName(guest),
        size.roomy && h("span", { class: "worth" }, t("tv.has", { amount: money(guest.worth) })),
        choosing ? h("i", {}, t("tv.choosing")) : h("b", { class: toneOf(guest.net) }, signed(guest.net)),
      );
    });
    redraw(element, [
      h("h2", { class: "caption" }, standingsTitle(view)),
      items.length ? h("ol", { class: size.name }, items) : h("p", {}, t("party.nobody")),
    ]);
  };
  const timer = setInterval(() => {
    turns++;
    update();
  }, TURN);
  room.signal.addEventListener("abort", () => clearInterval(timer));
  room.on("change", update);
  update();
  return {
    element,
    /** Mark the winners of this seat's table. @param {Seat | null} watched */
    watch(watched) {
      seat = watched;
      update();
    },
  };
}

/** @param {RoomView} view */
export function podium(view) {
  const steps = ranked(view)
    .slice(0, PODIUM)
    .map(({ guest, place }) =>
      h(
        "li",
        {},
        h("span", { class: "place" }, place),
        h("bdi", {}, guest.label),
        h("b", { class: toneOf(guest.net) }, signed(guest.net)),
        h("span", { class: "hint" }, t("tv.leaves-with", { amount: money(guest.worth) })),
      ),
    );
  return h("ol", { class: "tv-podium" }, steps);
}
