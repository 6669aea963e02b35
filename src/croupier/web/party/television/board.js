/** The standings on the television. The leaders always stay, and the others take turns if they do not all fit. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView } from "../../protocol.js" */

import { toneOf, winnings } from "../../cloth/slip.js";
import { money, signed } from "../../core/money.js";
import { t } from "../../core/text.js";
import { h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { rendered } from "../../ui/render.js";
import { guestName } from "../naming.js";
import { isSecret } from "../podium.js";
import { measureOf, ranked, standingsTitle } from "../standings.js";

/** The lines in one of a crowd's three columns. The first column holds the leaders. */
const COLUMN = 10;
const TURN = 8000;
/** The most guests that each arrangement in boards.css holds, and whether it has room for what they have in all. */
const SIZES = [
  { name: "handful", most: 5, roomy: true },
  { name: "few", most: 8, roomy: true },
  { name: "many", most: 18, roomy: false },
];
const CROWD = { name: "crowd", roomy: false };

/** @param {Room} room @param {() => Seat | null} watched The seat whose winners are marked. */
export function board(room, watched) {
  let turns = 0;
  const render = () => {
    const { view } = room;
    const places = ranked(view);
    const table = room.table(watched()?.table.id);
    const payouts = table?.phase === "result" ? room.payouts(table.id) : [];
    const winners = new Set(payouts.filter((payout) => winnings(payout) > 0).map(({ guest }) => guest));
    const size = SIZES.find(({ most }) => places.length <= most) ?? CROWD;
    const byNet = measureOf(view.game) === "net";
    /** @param {{ guest: GuestView, place: number }} line */
    const item = ({ guest, place }) => {
      const choosing = size !== CROWD && guest.choices.some((each) => each.table === table?.id);
      const figure = byNet
        ? h("b", { class: toneOf(guest.net) }, signed(guest.net))
        : h("b", {}, guest.tickets ?? money(guest.worth));
      return h(
        "li",
        { class: winners.has(guest.id) && "won" },
        h("span", { class: "place" }, place),
        // A crowd's chips lie on the cloth as piles, so no guest has a chip of their own to show.
        size === CROWD ? fitted(guest.label) : guestName(guest, { fit: true }),
        size.roomy &&
          Boolean(byNet || guest.tickets) &&
          h("span", { class: "worth" }, t("tv.has", { amount: money(guest.worth) })),
        choosing ? h("i", {}, t("tv.choosing")) : figure,
      );
    };
    const shown = inTurn(places, COLUMN, 2 * COLUMN, turns);
    return h(
      "section",
      { class: "tv-board", "aria-label": t("party.standings") },
      h("h2", { class: "caption" }, standingsTitle(view)),
      shown.length ? h("ol", { class: size.name }, shown.map(item)) : h("p", {}, t("party.nobody")),
    );
  };
  const turn = () => {
    turns++;
    room.emit("change");
  };
  let timer = setInterval(turn, TURN);
  // The final standings come up from the top, and stay there for a whole turn.
  room.when(
    () => isSecret(room),
    () => {
      turns = 0;
      clearInterval(timer);
      timer = setInterval(turn, TURN);
    },
  );
  room.signal.addEventListener("abort", () => clearInterval(timer));
  return fitting(rendered(room, render));
}

/**
 * The first lines, which always stay, and then the page of the others whose turn it is.
 * @template Line
 * @param {Line[]} lines @param {number} staying @param {number} page The lines on a page. @param {number} turns
 */
function inTurn(lines, staying, page, turns) {
  const pages = Math.max(Math.ceil((lines.length - staying) / page), 1);
  const first = staying + (turns % pages) * page;
  return [...lines.slice(0, staying), ...lines.slice(first, first + page)];
}
