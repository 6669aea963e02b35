/** The screen of a guest who sits at no table, or whose game or evening is over. */

/** @import { Room } from "../../net/room.js" */
/** @import { RoomView } from "../../protocol.js" */

import { money } from "../../core/money.js";
import { go } from "../../core/route.js";
import { plural, t } from "../../core/text.js";
import { button, commandButton, hint, row } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { framed, rendered } from "../../ui/render.js";
import { prizeName, roomName } from "../naming.js";
import { awarded, followCeremony, isSecret, podium } from "../podium.js";
import { placedCount, ranked } from "../ranking.js";
import { fairPlayButton, historyButton } from "../record.js";
import { everybodyButton, printButton, standingsTable, standingsTitle, teamStandings } from "../standings.js";
import { cashDesk } from "./cash-desk.js";
import { hostButton } from "./room-sheet.js";
import { ownSeat } from "./seat.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showLobby(root, room) {
  const me = room.view.you.guest ?? "";
  const isOver = () => room.view.settings.ended || Boolean(room.view.game?.over);
  const desk = rendered(room, () => {
    const { ended } = room.view.settings;
    const tickets = room.guest(me)?.tickets;
    const waiting = tickets ? plural("game.your-tickets", tickets) : t("game.wait-for-podium");
    const outcome = h("p", { class: "farewell" }, prizeWon(room) || (isSecret(room) ? waiting : farewell(room.view)));
    return h(
      "div",
      {},
      isOver()
        ? [h("h2", {}, t(ended ? "party.ended" : "game.over")), outcome]
        : [h("h2", {}, t("party.cash-desk")), ...cashDesk(room, me), askForChips(room), ownSeat(room)],
    );
  });
  const ceremony = framed(room, h("div", {}, podium(room)), () => ({ hidden: !room.view.game?.over }));
  const standings = rendered(room, () =>
    h(
      "div",
      {},
      h("h2", {}, standingsTitle(room.view)),
      standingsTable(room.view),
      everybodyButton(room),
      teamStandings(room.view),
    ),
  );
  const results = h("section", { class: "card" }, standings, row(printButton(room)));
  const hall = h(
    "div",
    { class: "hall narrow baize" },
    rendered(room, () => h("h1", {}, roomName(room.view))),
    h("section", { class: "card" }, desk, ceremony),
    framed(room, results, () => ({ hidden: isSecret(room) })),
    row(
      hostButton(room),
      historyButton(room),
      fairPlayButton(room),
      button(t("front-page"), () => go("#")),
    ),
  );
  followCeremony(room);
  fill(root, hall);
}

/** @param {Room} room */
function askForChips(room) {
  if (room.guest(room.view.you.guest)?.asked_at) return hint(t("refill.asked"));
  return row(commandButton(room, t("refill.ask"), { type: "ask_for_chips" }));
}

/** What a guest is told as soon as their prize is revealed. @param {Room} room */
function prizeWon(room) {
  const { game, you } = room.view;
  if (game?.absent.includes(you.guest ?? "")) return t("party.passed-on");
  const prize = awarded(room).find(({ winner }) => winner?.guest === you.guest);
  return prize && t("party.you-win", { prize: prizeName(prize) });
}

/** How the evening went for a guest with no prize, who may be far down the standings. @param {RoomView} view */
function farewell(view) {
  const places = ranked(view);
  const mine = places.find(({ guest }) => guest.id === view.you.guest);
  if (!mine?.place) return t("party.farewell-unplaced");
  const { tickets, worth } = mine.guest;
  if (tickets) return plural("party.farewell-raffle", tickets);
  return t("party.farewell", {
    place: mine.place,
    count: view.game?.placed ?? placedCount(view),
    amount: money(worth),
  });
}
