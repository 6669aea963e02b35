/** The player's table, put together. One arrangement serves every size; the style sheets move its parts. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Slots } from "../insight/index.js" */

import { enableBetting } from "../cloth/betting.js";
import { racetrack } from "../cloth/racetrack.js";
import { chipRack } from "../cloth/rack.js";
import { seatedBettor, seatedCloth, withLucky } from "../cloth/seated.js";
import { tallyBoard } from "../cloth/tally.js";
import { typedBet } from "../cloth/typed.js";
import { t } from "../core/text.js";
import { h } from "../ui/dom.js";
import { keepLoading } from "../ui/loading.js";
import { framed } from "../ui/render.js";
import { actions, shortcut } from "./actions.js";
import { caller } from "./caller.js";
import { Choices } from "./choices.js";
import { company } from "./company.js";
import { fanfare } from "./fanfare.js";
import { menuSlots } from "./menu.js";
import { meters } from "./meters.js";
import { payoutCard } from "./payout.js";
import { colourButton, refill } from "./supplies.js";
import { topBar } from "./top.js";
import { views } from "./views.js";
import { voice } from "./voice.js";
import { wheelPlace } from "./wheel-place.js";

/** @param {Seat} seat */
export function salon(seat) {
  const cloth = seatedCloth(seat);
  const choices = new Choices(seat);
  const slots = {
    truth: h("div", { class: "truth-slot" }),
    stop: h("div", { class: "stop-slot" }),
    menu: menuSlots(),
    tools: h("div", { class: "tools-slot" }),
    cloth,
    mark: cloth.mark.bind(cloth),
    choice: choices.explainWith.bind(choices),
  };
  const rack = chipRack(seat);
  cloth.rack = rack;
  enableBetting(cloth, seatedBettor(seat));
  cloth.addEventListener("keydown", (event) => shortcut(seat, event));

  voice(seat);

  const element = h("div", { class: "salon baize" });
  element.append(
    topBar(seat, slots),
    h(
      "div",
      { class: "tally-place" },
      h("p", { class: "caption", "aria-hidden": true }, t("tally.title")),
      tallyBoard(seat),
    ),
    h("div", { class: "wheel-side" }, wheelPlace(seat), payoutCard(seat)),
    h(
      "div",
      { class: "cloth-side" },
      h("div", { class: "call-line" }, caller(seat), company(seat)),
      cloth,
      racetrack(seat, cloth),
      choices.element,
      refill(seat),
      fanfare(seat),
      h("div", { class: "under-cloth" }, typedBet(seat), slots.truth),
    ),
    views(seat, element),
    h(
      "div",
      { class: "rail" },
      meters(seat),
      h("div", { class: "chips" }, colourButton(seat), rack),
      actions(seat, slots.stop),
    ),
  );
  attachTools(seat, slots);
  withLucky(seat, (lucky) => lucky.atPlayersTable(seat, cloth));
  cloth.addEventListener("plan", seat.refresh);
  return framed(seat, element, () => ({
    "data-phase": seat.table.phase,
    "data-stage": seat.stage,
    "data-offline": seat.room.commands.offline,
    "data-numbers": seat.table.tally.length > 0,
    "data-dropping": seat.dropping,
    "data-halt": seat.table.halt,
    "data-company": seat.players.some(({ id }) => id !== seat.guestId) && (seat.crowded ? "crowd" : "friends"),
    "data-colours": seat.house.chips === "colour",
    "data-cloth": cloth.plan.upright ? "upright" : "wide",
  }));
}

/** They come after the table, and as soon as they can if the network fails first. @param {Seat} seat @param {Slots} slots */
async function attachTools(seat, slots) {
  const tools = await keepLoading(seat.signal, () => import("../insight/index.js"), "insight/table.css");
  tools?.attach(seat, slots);
}
