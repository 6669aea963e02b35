/** Standings as a CSV file. It has one row for each guest, so that a spreadsheet can sort and filter it. */

/** @import { FinishedGame, PrizeView, RoomView, TeamView } from "../../protocol.js" */
/** @import { Line } from "../ranking.js" */

import { csvFile, moneyCell, textCell } from "../../core/csv.js";
import { t } from "../../core/text.js";
import { save } from "../../ui/download.js";
import { prizeName } from "../naming.js";
import { ranksByWinnings } from "../ranking.js";
import { allLines, whyUnplaced } from "../standings.js";

/** `cells` are keyed by the names of their columns. @typedef {{ guest: string, team?: string | null, note?: string, cells: Record<string, string | number | null> }} Row */

/** @param {RoomView} view */
export function saveStandings(view) {
  const extras = view.guests.some(({ extra }) => extra);
  /** Why a guest has no place, or has not got the prize for it. @param {Line} line */
  const note = ({ guest, place }) => {
    if (view.game?.absent.includes(guest.id)) return t("game.not-here");
    return place ? "" : whyUnplaced(guest);
  };
  const rows = allLines(view).map(({ guest, place }) => ({
    guest: guest.id,
    note: note({ guest, place }),
    team: guest.team,
    cells: {
      place,
      guest: textCell(guest.label),
      worth: moneyCell(guest.worth),
      net: moneyCell(guest.net),
      "top-ups": guest.top_ups ?? 0,
      "topped-up": moneyCell(guest.topped_up ?? 0),
      tickets: guest.tickets ?? null,
      ...(extras && { extra: moneyCell(guest.extra ?? 0) }),
    },
  }));
  saveRows(rows, view.teams, view.game?.prizes ?? [], "standings.csv");
}

/** @param {FinishedGame} game */
export function saveGame(game) {
  const rows = game.places.map(({ guest, team, place, name, amount, tickets }) => ({
    guest,
    team,
    cells: {
      place,
      guest: textCell(name),
      [ranksByWinnings(game) ? "net" : "worth"]: moneyCell(amount),
      tickets: game.prize === "raffle" ? tickets : null,
    },
  }));
  saveRows(rows, game.teams, game.prizes, `standings-${game.number}.csv`);
}

/** Columns for teams, prizes and notes are added only if there are any. @param {Row[]} rows @param {TeamView[]} teams @param {PrizeView[]} prizes @param {string} name */
function saveRows(rows, teams, prizes, name) {
  const hasTeams = rows.some(({ team }) => team);
  const hasPrizes = prizes.some(({ winner }) => winner);
  const hasNotes = rows.some(({ note }) => note);
  const table = rows.map(({ guest, team, note, cells }) => {
    const standing = teams.find((each) => each.team === team);
    const prize = prizes.find(({ winner }) => winner?.guest === guest);
    return {
      ...cells,
      ...(hasPrizes && { prize: prize ? textCell(prizeName(prize)) : null }),
      ...(hasTeams && {
        team: team ? textCell(team) : null,
        "team-place": standing?.place ?? null,
        "team-average": standing ? moneyCell(standing.average) : null,
      }),
      ...(hasNotes && { note: note ? textCell(note) : null }),
    };
  });
  const heading = Object.keys(table[0] ?? { guest: null }).map((column) => textCell(t(`party.column.${column}`)));
  save(csvFile([heading, ...table.map(Object.values)]), name);
}
