/** The desk's card for the game: practice, the start, pauses, the finish, and revealing the winners. */

/** @import { Room } from "../../net/room.js" */
/** @import { GameView, PrizeView } from "../../protocol.js" */

import { t } from "../../core/text.js";
import { button, commandButton, hint, openForm, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { prizeName, prizeRule } from "../naming.js";
import { awarded, inSuspense, prizeCount, STEPS, winnersList } from "../podium.js";
import { openCounts } from "./counts.js";
import { lengthFields } from "./length.js";
import { accepts, countsChips, lostCounts, lostPodium, lostTime } from "./losses.js";
import { openStart } from "./start.js";

/** @param {Room} room */
export function gameControls(room) {
  return rendered(room, () => {
    const { game } = room.view;
    return h("div", {}, !game ? beforeTheStart(room) : game.over ? finale(room, game) : inPlay(room, game));
  });
}

/** @param {Room} room */
function beforeTheStart(room) {
  const { practice } = room.view.settings;
  const attributes = { "data-key": "practice", "aria-pressed": practice };
  return [
    hint(t("game.before")),
    row(
      commandButton(room, t("game.announce-practice"), { type: "set_room", practice: !practice }, { attributes }),
      countsChips(room) && countButton(room),
      startButton(room, "game.start", true),
    ),
  ];
}

/** @param {Room} room @param {GameView} game */
function inPlay(room, game) {
  const turn = game.paused_at ? "resume" : "pause";
  const look = { class: game.paused_at ? "button primary" : "button" };
  const hasEnd = game.ends_at || game.extra_spins || room.view.tables.some((table) => table.spins_left !== undefined);
  return [
    hint(prizeRule(game)),
    row(
      commandButton(room, t(`game.${turn}`), { type: `${turn}_game` }, { attributes: look }),
      Boolean(hasEnd) && button(t("game.extend"), () => openExtension(room)),
      shortening(room, "last_spins", "game.last-spins"),
      shortening(room, "finish_game", "game.finish"),
      systemsButton(room),
    ),
  ];
}

/** Guests may follow a betting system during a game only while this is pressed. @param {Room} room */
function systemsButton(room) {
  const { systems } = room.view.settings;
  const attributes = { "data-key": "systems", "aria-pressed": systems };
  return commandButton(room, t("game.allow-systems"), { type: "set_room", systems: !systems }, { attributes });
}

/** @param {Room} room @param {GameView} game */
function finale(room, game) {
  // A game in which nobody has a place is still closed by revealing its first prize.
  const last = Math.max(prizeCount(room, game), 1);
  const next = game.prizes.find(({ place }) => place === Math.min((game.shown ?? last + 1) - 1, last));
  /** @param {string} guest @param {string} name */
  const notHere = (guest, name) => {
    const attributes = { "aria-label": `${t("game.not-here")}: ${name}` };
    const warning = t(game.prize === "raffle" ? "game.not-here-raffle" : "game.not-here-ranked", { name });
    return commandButton(room, t("game.not-here"), { type: "not_here", guest }, { warning, attributes });
  };
  return [
    hint(t(!game.shown ? "game.to-reveal" : next ? "game.revealing" : "game.revealed")),
    row(!game.shown && countButton(room), next && revealButton(room, next), startButton(room, "game.another", !next)),
    winnersList(awarded(room), notHere),
  ];
}

/** @param {Room} room @param {PrizeView} prize */
function revealButton(room, prize) {
  const { place, name } = prize;
  const order = /** @type {const} */ ({ type: "reveal", place });
  const label = name || place > STEPS ? t("game.reveal-prize", { prize: prizeName(prize) }) : t(`game.reveal-${place}`);
  const reveal = async () => !inSuspense(room) && (await accepts(label, lostCounts(room))) && room.send(order);
  const control = room.commands.control(order, !inSuspense(room));
  return button(label, reveal, { class: "button primary", "data-key": place, ...control });
}

/** @param {Room} room @param {string} key @param {boolean} primary */
function startButton(room, key, primary) {
  const counts = () => {
    if (room.view.game) return lostCounts(room);
    return room.view.guests.some(({ counted }) => counted) && t("loss.counted");
  };
  const open = async () => (await accepts(t(key), lostPodium(room), counts())) && openStart(room);
  return button(t(key), open, { class: primary ? "button primary" : "button", "data-key": key });
}

/** @param {Room} room */
function countButton(room) {
  return button(t("counts.title"), () => openCounts(room));
}

/** A button that ends the game early. @param {Room} room @param {"last_spins" | "finish_game"} type @param {string} key */
function shortening(room, type, key) {
  const send = async () => (await accepts(t(key), t(`${key}-means`), lostTime(room))) && room.send({ type });
  return button(t(key), send, { "data-key": type, ...room.commands.control({ type }) });
}

/** The unit that the game is measured in comes first. @param {Room} room */
function openExtension(room) {
  const length = lengthFields(room.view.game?.ends_at ? { minutes: 10, spins: 5 } : { spins: 5, minutes: 10 });
  const submit = () => room.send({ type: "extend_game", ...length.chosen() });
  const control = room.commands.control({ type: "extend_game" });
  openForm(
    { title: t("game.extend"), action: t("game.extend"), submit, control },
    length.fields,
    hint(t("game.extend-means")),
  );
}
