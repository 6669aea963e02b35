/** The host's hold on the game: practice, the start, pauses, the finish and the podium. */

/** @import { Room } from "../../net/room.js" */
/** @import { GameView, StartGame } from "../../protocol.js" */

import { PODIUM } from "../../constants.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { button, commandButton, field, hint, openForm, pair, row, select } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { inSuspense } from "../podium.js";
import { prizeRule, ranked } from "../standings.js";
import { mayFixStandings, openCounts } from "./counts.js";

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
      button(t("game.extend"), () => openExtension(room)),
      commandButton(room, t("game.last-spins"), { type: "last_spins" }, { warning: t("game.last-spins-means") }),
      commandButton(room, t("game.finish"), { type: "finish_game" }, { warning: t("game.finish-means") }),
    ),
  ];
}

/** @param {Room} room @param {GameView} game */
function finale(room, game) {
  const place = Math.max(Math.min((game.shown ?? PODIUM + 1) - 1, ranked(room.view).length), game.shown ? 0 : 1);
  const order = /** @type {const} */ ({ type: "reveal", place });
  const control = room.commands.control(order, !inSuspense(room));
  const reveal = async () => !inSuspense(room) && (await mayFixStandings(room)) && room.send(order);
  return [
    hint(t(!game.shown ? "game.to-reveal" : place ? "game.revealing" : "game.revealed")),
    row(
      !game.shown && button(t("counts.title"), () => openCounts(room)),
      place > 0 &&
        button(t(`game.reveal-${place}`), reveal, { class: "button primary", "data-key": place, ...control }),
      startButton(room, "game.another", !place),
    ),
  ];
}

/** @param {Room} room @param {string} key @param {boolean} primary */
function startButton(room, key, primary) {
  return button(t(key), () => openStart(room), { class: primary ? "button primary" : "button", "data-key": key });
}

/** @param {Room} room */
function openStart(room) {
  const length = lengthFields(["minutes", "spins", "open"], 60);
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

/** @param {Room} room */
function openExtension(room) {
  const bySpins = !room.view.game?.ends_at && room.view.tables.some((table) => table.spins_left !== undefined);
  const length = lengthFields(bySpins ? ["spins", "minutes"] : ["minutes", "spins"], 5);
  const submit = () => room.send({ type: "extend_game", ...length.chosen() });
  const control = room.commands.control({ type: "extend_game" });
  openForm(
    { title: t("game.extend"), action: t("game.extend"), submit, control },
    length.fields,
    hint(t("game.extend-means")),
  );
}

/** @param {string[]} units @param {number} value */
function lengthFields(units, value) {
  const count = h("input", { type: "number", inputmode: "numeric", min: 1, required: true, value });
  const unit = select(units.map((each) => [each, t(`game.unit.${each}`)]));
  set(unit, { onchange: () => set(count, { disabled: unit.value === "open" }) });
  return {
    fields: pair(field(t("game.length"), count), field(t("game.unit"), unit)),
    chosen: () => (count.disabled ? {} : { [unit.value]: count.valueAsNumber }),
  };
}
