/** The standings of every game that has finished. */

/** @import { Room } from "../../net/room.js" */
/** @import { FinishedGame, Games } from "../../protocol.js" */

import { t } from "../../core/text.js";
import { button, columns, field, hint, row, select } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";
import { openSheet } from "../../ui/sheet.js";
import { prizeRule, roomName } from "../naming.js";
import { winnersList } from "../podium.js";
import { printingButton } from "../printing.js";
import { ranksByWinnings, scoreText } from "../ranking.js";
import { teamStandings } from "../standings.js";
import { saveGame } from "./spreadsheet.js";

/** @param {Room} room */
export async function openPastGames(room) {
  /** @type {Games} */
  const { games } = await room.request("/games");
  /** @param {FinishedGame} game */
  const title = ({ number }) => t("games.number", { number });
  const list = select(games.reverse().map((game) => [String(game.number), title(game)]));
  const chosen = () => games[list.selectedIndex];
  const shown = h("div", { class: "part" });
  const show = () => fill(shown, results(chosen()));
  const sheet = openSheet({ title: t("games.title") });
  if (!games.length) return fill(sheet.body, hint(t("games.none")));
  const onPaper = () => [h("h1", {}, roomName(room.view)), h("p", {}, title(chosen())), ...results(chosen())];
  fill(
    sheet.body,
    field(t("games.which"), set(list, { onchange: show })),
    row(
      printingButton(t("party.print"), sheet.signal, onPaper),
      button(t("party.download"), () => saveGame(chosen())),
    ),
    show(),
  );
}

/** @param {FinishedGame} game */
function results(game) {
  const raffle = game.prize === "raffle";
  const figure = raffle ? "tickets" : ranksByWinnings(game) ? "net" : "worth";
  const head = columns(
    [t(raffle ? "party.column.drawn" : "party.column.place"), t("party.column.guest")],
    [t(`party.column.${figure}`)],
  );
  const rows = game.places.map(({ place, name, team, amount, tickets }) =>
    h(
      "tr",
      {},
      h("td", {}, place),
      h("th", { scope: "row" }, h("bdi", {}, name), team && hint(team)),
      h("td", { class: "figure" }, raffle ? tickets : scoreText(game, amount)),
    ),
  );
  return [
    hint(prizeRule(game)),
    winnersList(game.prizes),
    teamStandings({ teams: game.teams, game }),
    h("table", { class: "ledger standings part" }, head, h("tbody", {}, rows)),
  ];
}
