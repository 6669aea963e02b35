/**
 * The lists at the foot of the television: the standings and, if there are any, the teams and the lesser prizes.
 *
 * They share three columns. The leaders of a list always stay, and its other lines take turns if they do not all fit.
 */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */
/** @import { Line } from "../ranking.js" */

import { toneOf, winnings } from "../../cloth/slip.js";
import { money } from "../../core/money.js";
import { t } from "../../core/text.js";
import { h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { rendered } from "../../ui/render.js";
import { guestName, layoutsOf, prizeName } from "../naming.js";
import { awarded, isSecret, STEPS } from "../podium.js";
import { ranksByWinnings, scoreOf, scoreText } from "../ranking.js";
import { allLines, standingsTitle } from "../standings.js";

const COLUMNS = 3;
/** The lines in a full column. A prize takes two. */
const ROWS = 10;
/** Milliseconds between turns. */
const TURN = 8000;
/** The most guests that each arrangement in boards.css holds, the columns that it needs, and whether it shows what they have in all. */
const SIZES = [
  { name: "handful", most: 5, columns: 2, roomy: true },
  { name: "few", most: 8, columns: 2, roomy: true },
  { name: "many", most: 18, columns: 3, roomy: false },
];
const CROWD = { name: "crowd", roomy: false };

/** @param {Room} room @param {() => Seat | null} watched The seat whose wheel's winners are marked. */
export function board(room, watched) {
  let turns = 0;
  const render = () => {
    const prizes = awarded(room).filter(({ place }) => place > STEPS);
    // Until the winner is named, the standings would give the podium away.
    if (isSecret(room)) return h("div", { class: "tv-lists" }, prizes.length > 0 && prizeList(prizes, COLUMNS, turns));
    const beside = [
      ...(room.view.teams.length ? [teamList(room, turns)] : []),
      ...(prizes.length ? [prizeList(prizes, 1, turns)] : []),
    ];
    return h("div", { class: "tv-lists" }, standings(room, watched(), COLUMNS - beside.length, turns), beside);
  };
  const turn = () => {
    turns++;
    room.emit("change");
  };
  let timer = setInterval(turn, TURN);
  // After each reveal the lists start again from the top, and stay there for a whole turn.
  room.when(
    () => [isSecret(room), awarded(room).length],
    () => {
      turns = 0;
      clearInterval(timer);
      timer = setInterval(turn, TURN);
    },
  );
  room.signal.addEventListener("abort", () => clearInterval(timer));
  // Most changes are bets, which alter none of this. Fitting the names again would cost a layout for each size.
  return fitting(rendered(room, render, () => render().innerHTML));
}

/** @param {Room} room @param {Seat | null} seat @param {number} columns @param {number} turns */
function standings(room, seat, columns, turns) {
  const { view } = room;
  const lines = allLines(view).filter(({ place, guest }) => place || (!view.game?.over && guest.unplaced === "idle"));
  const layouts = seat ? layoutsOf(view, seat.table) : [];
  const payouts = layouts.flatMap(({ id, phase }) => (phase === "result" ? room.payouts(id) : []));
  const size = SIZES.find((each) => lines.length <= each.most && columns >= each.columns) ?? CROWD;
  const byWinnings = ranksByWinnings(view.game);
  /** @param {Line} line */
  const item = ({ guest, place }) => {
    const choosing = size !== CROWD && guest.choices.some(({ table }) => layouts.some(({ id }) => id === table));
    const score = scoreOf(guest);
    return h(
      "li",
      { class: payouts.some((payout) => payout.guest === guest.id && winnings(payout) > 0) && "won" },
      h("span", { class: "place" }, place ?? "–"),
      // A crowd's chips lie on the cloth as piles, so no guest has a chip of their own to show.
      size === CROWD ? fitted(guest.label) : guestName(guest, { fit: true }),
      size.roomy &&
        Boolean(byWinnings || guest.tickets) &&
        h("span", { class: "worth" }, t("tv.has", { amount: money(guest.worth) })),
      choosing
        ? h("i", {}, t("tv.choosing"))
        : h("b", { class: byWinnings && toneOf(score) }, guest.tickets ?? scoreText(view.game, score)),
    );
  };
  const shown = columns > 1 ? inTurn(lines, ROWS, (columns - 1) * ROWS, turns) : lines.slice(0, ROWS);
  return list("tv-board", standingsTitle(view), columns, size.name, shown.map(item));
}

/** @param {Room} room @param {number} turns */
function teamList({ view: { teams, game } }, turns) {
  const items = inTurn(teams, ROWS / 2, ROWS / 2, turns).map(({ place, team, average }) =>
    h(
      "li",
      {},
      h("span", { class: "place" }, place),
      fitted(team),
      h("b", { class: ranksByWinnings(game) && toneOf(average) }, scoreText(game, average)),
    ),
  );
  return list("tv-teams", t("teams.by-average"), 1, "crowd", items);
}

/** @param {ReturnType<typeof awarded>} prizes @param {number} columns @param {number} turns */
function prizeList(prizes, columns, turns) {
  const items = inTurn(prizes, 0, (columns * ROWS) / 2, turns).map((prize) =>
    h("li", {}, h("div", { class: "prize" }, fitted(prizeName(prize))), h("div", {}, fitted(prize.winner?.name))),
  );
  return list("tv-prizes", t("game.more-prizes"), columns, "pairs", items);
}

/** @param {string} name @param {string} title @param {number} columns @param {string} arrangement @param {HTMLElement[]} items */
function list(name, title, columns, arrangement, items) {
  return h(
    "section",
    { class: `tv-list ${name}`, "aria-label": title, style: { "--columns": columns } },
    h("h2", { class: "caption" }, title),
    items.length ? h("ol", { class: arrangement }, items) : h("p", {}, t("party.nobody")),
  );
}

/**
 * The first lines, which always stay, and then the page of the others whose turn it is.
 * @template Item
 * @param {Item[]} lines @param {number} staying @param {number} page The lines on a page. @param {number} turns
 */
function inTurn(lines, staying, page, turns) {
  const pages = Math.max(Math.ceil((lines.length - staying) / page), 1);
  const first = staying + (turns % pages) * page;
  return [...lines.slice(0, staying), ...lines.slice(first, first + page)];
}
