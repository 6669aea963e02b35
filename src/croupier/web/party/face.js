/** What every screen of a room shows: the event's name and logo, and how long the game has left. */

/** @import { Room } from "../net/room.js" */

import { clockTime } from "../cloth/countdown.js";
import { plural, t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { rendered } from "../ui/render.js";
import { ticking } from "../ui/ticking.js";
import { toast } from "../ui/toast.js";
import { setting } from "./address.js";

/** The side, in pixels, of the small copy from which a logo's brightness is judged. */
const SAMPLE = 32;

/** A strip above the screen, with the event's name and the game's clock. A latecomer sees that they are waiting. @param {Room} room */
export function band(room) {
  const unplaced = () => room.guest(room.view.you.guest)?.unplaced;
  const words = () => (unplaced() === "waiting" ? t("party.unplaced.waiting") : room.view.settings.name);
  const name = rendered(room, () => fitted(words(), 1.7), words);
  if (unplaced() === "waiting") toast(t("party.no-place.waiting"), { topic: "admission" });
  return fitting(h("div", { class: "band" }, logo(room), name, gameClock(room)));
}

/** @param {Room} room */
export function logo(room) {
  let [asked, src, dark] = [0, "", false];
  async function fetchLogo() {
    const wanted = room.view.settings.logo;
    if (wanted === asked || room.commands.offline) return;
    asked = wanted;
    const picture = wanted
      ? await room
          .respond("/logo")
          .then((response) => response.blob())
          .then(dataAddress, () => null)
      : "";
    const needsPaper = Boolean(picture && (await isDark(picture)));
    if (wanted !== asked) return;
    if (picture === null) asked = -1;
    else {
      [src, dark] = [picture, needsPaper];
      room.emit("change");
    }
  }
  room.on("change", fetchLogo);
  fetchLogo();
  const render = () => h("span", { class: "logo", hidden: !src, "data-dark": dark }, src && h("img", { src, alt: "" }));
  return rendered(room, render, () => [asked, src.length]);
}

/** Whether a picture would be lost on the dark baize. Its transparent parts do not count. @param {string} src */
async function isDark(src) {
  const picture = h("img", { src });
  const context = h("canvas", { width: SAMPLE, height: SAMPLE }).getContext("2d");
  const readable = await picture.decode().then(
    () => true,
    () => false,
  );
  if (!context || !readable) return false;
  context.drawImage(picture, 0, 0, SAMPLE, SAMPLE);
  const { data } = context.getImageData(0, 0, SAMPLE, SAMPLE);
  let aboveMidGrey = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue, alpha] = data.subarray(at, at + 4);
    aboveMidGrey += alpha * (0.3 * red + 0.59 * green + 0.11 * blue - 128);
  }
  return aboveMidGrey < 0;
}

/** @param {Blob} file @returns {Promise<string>} */
export function dataAddress(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(file);
  });
}

/** The time or the spins that are left. @param {Room} room */
export function gameClock(room) {
  const clock = ticking(room, 250, () => room.view.game?.ends_at);
  const render = () => h("span", { class: "game-clock", role: "timer", hidden: !status(room) }, status(room));
  return rendered(clock, render, () => status(room));
}

/** @param {Room} room */
function status(room) {
  const { game, settings } = room.view;
  if (!game) return settings.practice ? t("game.practice") : "";
  if (game.over) return t("game.over");
  const now = game.paused_at ?? room.now();
  const left = game.ends_at ? t("game.time-left", { time: clockTime(game.ends_at - now) }) : spinsLeft(room);
  const extra = [
    game.extra_spins > 0 && plural("game.more-spins", game.extra_spins),
    game.extra_minutes > 0 && plural("game.more-minutes", game.extra_minutes),
  ];
  return [game.paused_at && t("game.paused"), left, ...extra].filter(Boolean).join(" · ") || t("game.on");
}

/** The spins left at this screen's table, or else at the table that has most. @param {Room} room */
function spinsLeft(room) {
  const own = room.table(room.guest(room.view.you.guest)?.table ?? setting("table"));
  const left = Math.max(...(own ? [own] : room.view.tables).map((table) => table.spins_left ?? -1));
  return left < 0 ? "" : left ? plural("game.spins-left", left) : t("game.last-ball");
}
