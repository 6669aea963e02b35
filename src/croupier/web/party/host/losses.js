/** What a host's action would discard, in sentences, so that the desk can say so and ask first. */

/** @import { Room } from "../../net/room.js" */
/** @import { HouseDraft, Houses, TableView } from "../../protocol.js" */

import { clockTime } from "../../cloth/countdown.js";
import { plural, t } from "../../core/text.js";
import { houseTitle } from "../../core/wording.js";
import { request } from "../../net/http.js";
import { confirmed } from "../../ui/sheet.js";
import { someNames } from "../naming.js";
import { present } from "../ranking.js";

/** The most uncounted guests that a warning names. */
const MOST_NAMED = 12;

/**
 * Ask whether to go on. With nothing to lose there is no question, and the answer is yes.
 * @param {string} action The label of the button that was pressed.
 * @param {(string | false)[]} losses Those that do not apply are false.
 */
export async function accepts(action, ...losses) {
  const text = losses.filter(Boolean).join(" ");
  return !text || confirmed({ title: action, text, action });
}

/** The rules of a table, or of a house that the server offers. @param {Room} room @param {string} name @returns {Promise<HouseDraft>} */
export function houseDraft(room, name) {
  return room.request(`/house?name=${encodeURIComponent(name)}`);
}

/** A house that the host made, or whose limits they changed, exists only at its tables. @param {Room} room @param {TableView} table */
export async function lostHouse(room, table) {
  const others = room.view.tables.filter(({ id, house }) => id !== table.id && house === table.house);
  /** @type {Houses} */
  const { houses } = await request("/api/houses");
  const offered = houses.filter(({ name }) => name === table.house);
  const sources = [table.id, ...others.map(({ id }) => id), ...offered.map(({ name }) => name)];
  const [own, ...copies] = await Promise.all(sources.map((name) => houseDraft(room, name)));
  return !copies.some((copy) => copy.file === own.file) && t("loss.house", { house: houseTitle(own.house) });
}

/** A game of spins ends when the tables that stay open have all played their last. @param {Room} room @param {TableView} closing */
export function lostGame({ view: { game, tables } }, closing) {
  const others = tables.filter(({ id }) => id !== closing.id);
  const bySpins = game && !game.over && !game.ends_at && !game.extra_minutes;
  return Boolean(bySpins) && others.length > 0 && others.every(({ halt }) => halt === "finished") && t("loss.game");
}

/** What is left of a running game's time and spins. @param {Room} room */
export function lostTime(room) {
  const { game, tables } = room.view;
  if (!game || game.over) return "";
  const onTheClock = game.ends_at ? game.ends_at - (game.paused_at ?? room.now()) : 0;
  const time = onTheClock + 60_000 * game.extra_minutes;
  const spins = game.extra_spins + (game.ends_at ? 0 : Math.max(0, ...tables.map(({ spins_left = 0 }) => spins_left)));
  const losses = [time > 0 && t("loss.time", { time: clockTime(time) }), spins > 0 && plural("loss.spins", spins)];
  return losses.filter(Boolean).join(" ");
}

/** @param {Room} room */
export function lostPodium({ view: { game } }) {
  return Boolean(game?.over && game.shown !== 1) && t("loss.podium");
}

/** Whether real chips are being played, and the standings are still open to a count. @param {Room} room */
export function countsChips({ view: { game, guests, tables } }) {
  return !game?.final && (guests.some(({ counted }) => counted) || tables.some(({ board }) => board));
}

/** Guests who sit at no table are taken to be playing with real chips. @param {Room} room */
export function lostCounts(room) {
  const missing = present(room.view).filter(({ table, counted }) => !table && !counted);
  return countsChips(room) && missing.length > 0 && t("loss.counts", { names: someNames(missing, MOST_NAMED) });
}
