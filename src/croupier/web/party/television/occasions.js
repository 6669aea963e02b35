/** What the television shows besides the table: the event's lines, the host's messages and the finale. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */

import { t } from "../../core/text.js";
import { sound } from "../../sound/sound.js";
import { fill, h } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { rendered } from "../../ui/render.js";
import { ticking } from "../../ui/ticking.js";
import { markers } from "../naming.js";
import { followCeremony, inSuspense, podium, STEPS } from "../podium.js";

const TURN = 7000;
const MESSAGE_STAYS = 20_000;

/** The host's lines, one at a time. They share their place with the table's markers, which get a turn too. @param {Room} room @param {() => Seat | null} watched */
export function lines(room, watched) {
  const clock = ticking(room, 1000, () => room.view.settings.lines.length);
  const shown = () => {
    const { lines } = room.view.settings;
    const marked = markers(room.view, watched()?.table.id ?? "").length > 0;
    return lines[Math.floor(room.now() / TURN) % (lines.length + Number(marked))];
  };
  const render = () =>
    h("p", { class: "tv-lines", hidden: !shown() }, h("div", { "data-key": shown() }, fitted(shown(), 1.4)));
  return fitting(rendered(clock, render, shown));
}

/** The host's message replaces the cloth, or the host's lines during the finale, so that it covers nothing. @param {Room} room */
export function message(room) {
  const banner = h("p", { class: "tv-message", role: "status" });
  let timer = 0;
  room.on("notice", ({ kind, reason }) => {
    if (kind !== "message") return;
    fill(banner, fitted(reason, room.view.game?.over ? 1.5 : 8));
    clearTimeout(timer);
    timer = setTimeout(() => fill(banner), MESSAGE_STAYS);
  });
  room.when(
    () => room.view.game?.over,
    () => fill(banner),
  );
  return fitting(banner);
}

/** @param {Room} room */
export function finale(room) {
  followCeremony(room);
  room.when(
    () => inSuspense(room),
    (place) => (place ? sound.roll() : sound.pay(1 - Math.min((room.view.game?.shown ?? 1) - 1, STEPS) / (STEPS + 1))),
  );
  const heading = rendered(room, () => h("p", { role: "status" }, announcement(room)));
  return h("div", { class: "tv-interval tv-finale" }, heading, podium(room, { brief: true }));
}

/** @param {Room} room */
function announcement(room) {
  const { game, settings } = room.view;
  const place = inSuspense(room);
  if (place && game?.prize === "raffle") return t("game.drawing");
  if (place) return place > STEPS ? t("game.place-other", { place }) : t(`game.place-${place}`);
  if (settings.ended) return t("party.ended");
  return t(game?.shown ? "game.congratulations" : "game.over");
}
