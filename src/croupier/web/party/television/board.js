/** The standings on the television. Thirty fit at once; more take turns. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { RoomView } from "../../protocol.js" */

import { toneOf, winnings } from "../../cloth/slip.js";
import { money, signed } from "../../core/money.js";
import { t } from "../../core/text.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { briefName } from "../naming.js";
import { measureOf, ranked, standingsTitle } from "../standings.js";

const PAGE = 30;
const TURN = 8000;
/** The most guests that each arrangement in boards.css holds, and whether it has room for what they have in all. */
const SIZES = [
  { name: "handful", most: 5, roomy: true },
  { name: "few", most: 8, roomy: true },
  { name: "many", most: 18, roomy: false },
];
const CROWD = { name: "crowd", roomy: false };

/** @param {RoomView} view */
export function isCrowd(view) {
  return SIZES.every(({ most }) => view.guests.filter((guest) => !guest.removed).length > most);
}

/** @param {Room} room @param {() => Seat | null} watched The seat whose winners are marked. */
export function board(room, watched) {
  let turns = 0;
  const render = () => {
    const { view } = room;
    const places = ranked(view);
    const pages = Math.max(Math.ceil(places.length / PAGE), 1);
    const first = (turns % pages) * PAGE;
    const table = room.table(watched()?.table.id);
    const payouts = table?.phase === "result" ? room.payouts(table.id) : [];
    const size = SIZES.find(({ most }) => places.length <= most) ?? CROWD;
    const byNet = measureOf(view.game) === "net";
    const items = places.slice(first, first + PAGE).map(({ guest, place }) => {
      const won = payouts.some((payout) => payout.guest === guest.id && winnings(payout) > 0);
      const choosing = guest.choices.some((each) => each.table === table?.id);
      const figure = byNet
        ? h("b", { class: toneOf(guest.net) }, signed(guest.net))
        : h("b", {}, guest.tickets ?? money(guest.worth));
      return h(
        "li",
        { class: won && "won" },
        h("span", { class: "place" }, place),
        briefName(guest),
        size.roomy &&
          Boolean(byNet || guest.tickets) &&
          h("span", { class: "worth" }, t("tv.has", { amount: money(guest.worth) })),
        choosing ? h("i", {}, t("tv.choosing")) : figure,
      );
    });
    return h(
      "section",
      { class: "tv-board", "aria-label": t("party.standings") },
      h("h2", { class: "caption" }, standingsTitle(view)),
      items.length ? h("ol", { class: size.name }, items) : h("p", {}, t("party.nobody")),
    );
  };
  const timer = setInterval(() => {
    turns++;
    room.emit("change");
  }, TURN);
  room.signal.addEventListener("abort", () => clearInterval(timer));
  return rendered(room, render);
}
