/** The standings on the television. Thirty fit at once; more take turns. */

/** @import { Room } from "../../core/room.js" */
/** @import { Seat } from "../../player/seat.js" */
/** @import { RoomView } from "../../protocol.js" */

import { h } from "../../core/dom.js";
import { cents, money, signed } from "../../core/money.js";
import { t } from "../../core/text.js";
import { redraw } from "../following.js";
import { guestName, tone } from "../naming.js";
import { ranked, standingsTitle } from "../standings.js";

const PAGE = 30;
const TURN = 8000;
const PODIUM = 3;
// The most that fit in one column, and in two.
const HANDFUL = 5;
const FEW = 12;

/** @param {Room} room */
export function board(room) {
  const element = h("section", { class: "tv-board", "aria-label": t("party.standings") });
  /** @type {Seat | null} */
  let seat = null;
  let turns = 0;
  const update = () => {
    const { view } = room;
    const places = ranked(view);
    const first = (turns % Math.ceil(places.length / PAGE) || 0) * PAGE;
    const table = room.table(seat?.table.id);
    const payouts = (table?.phase === "result" && table.result?.payouts) || [];
    const size = places.length > FEW ? "crowd" : places.length > HANDFUL ? "few" : "handful";
    const items = places.slice(first, first + PAGE).map(({ guest, place }) => {
      const won = cents(payouts.find((payout) => payout.guest === guest.id)?.net ?? 0) > 0;
      const choosing = guest.choices.some((each) => each.table === table?.id);
      return h(
        "li",
        { class: won && "won" },
        h("span", { class: "place" }, place),
        guestName(guest),
        size === "handful" && h("span", { class: "worth" }, t("tv.has", { amount: money(guest.worth) })),
        choosing ? h("i", {}, t("tv.choosing")) : h("b", { class: tone(guest.net) }, signed(guest.net)),
      );
    });
    redraw(element, [
      h("h2", { class: "caption" }, standingsTitle(view)),
      items.length ? h("ol", { class: size }, items) : h("p", {}, t("party.nobody")),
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
        h("b", { class: tone(guest.net) }, signed(guest.net)),
        h("span", { class: "hint" }, t("tv.leaves-with", { amount: money(guest.worth) })),
      ),
    );
  return h("ol", { class: "tv-podium" }, steps);
}
