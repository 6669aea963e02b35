/** The host's hold on the game: practice, the start, pauses, the finish and the podium. */

/** @import { Room } from "../../net/room.js" */
/** @import { GameView, StartGame } from "../../protocol.js" */

import { PODIUM } from "../../constants.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { button, commandButton, field, form, hint, openForm, row, select } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { closeSheets, openSheet } from "../../ui/sheet.js";
import { inSuspense } from "../podium.js";
import { prizeRule, ranked } from "../standings.js";
import { openCounts } from "./counts.js";
import { accepts, countsChips, lostCounts, lostPodium, lostTime } from "./losses.js";

const PRIZES = /** @type {const} */ (["won", "held", "raffle"]);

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
  return [
    hint(prizeRule(game)),
    row(
      commandButton(room, t(`game.${turn}`), { type: `${turn}_game` }, { attributes: look }),
      unitOf(room) !== "open" && button(t("game.extend"), () => openExtension(room)),
      shortening(room, "last_spins", "game.last-spins"),
      shortening(room, "finish_game", "game.finish"),
    ),
  ];
}

/** @param {Room} room @param {GameView} game */
function finale(room, game) {
  const place = Math.max(Math.min((game.shown ?? PODIUM + 1) - 1, ranked(room.view).length), game.shown ? 0 : 1);
  const order = /** @type {const} */ ({ type: "reveal", place });
  const control = room.commands.control(order, !inSuspense(room));
  const reveal = async () =>
    !inSuspense(room) && (await accepts(t(`game.reveal-${place}`), lostCounts(room))) && room.send(order);
  return [
    hint(t(!game.shown ? "game.to-reveal" : place ? "game.revealing" : "game.revealed")),
    row(
      !game.shown && countButton(room),
      place > 0 &&
        button(t(`game.reveal-${place}`), reveal, { class: "button primary", "data-key": place, ...control }),
      startButton(room, "game.another", !place),
    ),
  ];
}

/** @param {Room} room @param {string} key @param {boolean} primary */
function startButton(room, key, primary) {
  const open = async () => (await accepts(t(key), lostPodium(room), lostCounts(room))) && openStart(room);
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

/** What the running game is measured in. @param {Room} room */
function unitOf({ view: { game, tables } }) {
  if (game?.ends_at) return "minutes";
  return tables.some((table) => table.spins_left !== undefined) ? "spins" : "open";
}

/** @param {Room} room */
function openStart(room) {
  const length = lengthFields({ minutes: 60, spins: 20, open: "" });
  const prize = select(
    PRIZES.map((each) => [each, t(`game.prize.${each}`)]),
    room.view.game?.prize,
  );
  const chips = amountInput(room.view.game?.chips_per_ticket ?? "100");
  const perTicket = field(t("game.per-ticket"), chips);
  const onchange = () => set(perTicket, { hidden: prize.value !== "raffle" });
  onchange();
  const submit = () =>
    room.send({
      type: "start_game",
      ...length.chosen(),
      prize: /** @type {StartGame["prize"]} */ (prize.value),
      ...(perTicket.hidden ? {} : { chips_per_ticket: amountOf(chips) }),
    });
  openForm(
    {
      title: t("game.start"),
      action: t("game.start-now"),
      submit,
      control: room.commands.control({ type: "start_game" }),
    },
    length.fields,
    field(t("game.prize"), set(prize, { onchange })),
    perTicket,
    hint(t("game.start-means")),
  );
}

/** A game on the clock gets more minutes. A game of spins may also go back on the clock. @param {Room} room */
function openExtension(room) {
  const length = lengthFields(unitOf(room) === "spins" ? { spins: 5, minutes: 10 } : { minutes: 10 });
  const submit = async () => {
    const added = length.chosen();
    if (!(unitOf(room) in added) && !(await accepts(t("game.extend"), lostTime(room)))) return;
    await room.send({ type: "extend_game", ...added });
    closeSheets();
  };
  const control = room.commands.control({ type: "extend_game" });
  openSheet({ title: t("game.extend") }, form({ action: t("game.extend"), submit, control }, length.fields));
}

/** A number and its unit. @param {Record<string, number | "">} usual The units, each with the number that it starts at. */
function lengthFields(usual) {
  const count = h("input", { type: "number", inputmode: "numeric", min: 1, required: true });
  const unit = select(Object.keys(usual).map((each) => [each, t(`game.unit.${each}`)]));
  const onchange = () => {
    // This changes what the field shows only until the host has typed in it.
    count.defaultValue = String(usual[unit.value]);
    count.disabled = unit.value === "open";
  };
  onchange();
  return {
    fields: h(
      "div",
      { class: "pair length" },
      field(t("game.length"), count),
      field(t("game.unit"), set(unit, { onchange })),
    ),
    chosen: () => (count.disabled ? {} : { [unit.value]: count.valueAsNumber }),
  };
}
