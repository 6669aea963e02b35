/** The player's table, put together. One arrangement serves every size; the style sheets move its parts. */

/** @import { Seat } from "../core/seat.js" */

import { enableBetting } from "../cloth/betting.js";
import { Cloth } from "../cloth/cloth.js";
import { racetrack } from "../cloth/racetrack.js";
import { chipRack } from "../cloth/rack.js";
import { tallyBoard } from "../cloth/tally.js";
import { typedBet } from "../cloth/typed.js";
import { h, set } from "../core/dom.js";
import { t } from "../core/text.js";
import { actions, shortcut } from "./actions.js";
import { caller } from "./caller.js";
import { Choices } from "./choices.js";
import { company } from "./company.js";
import { meters } from "./meters.js";
import { payoutCard } from "./payout.js";
import { colourButton, refill } from "./supplies.js";
import { topBar } from "./top.js";
import { views } from "./views.js";
import { voice } from "./voice.js";
import { wheelPlace } from "./wheel-place.js";

/** @param {Seat} seat */
export function salon(seat) {
  const cloth = new Cloth(seat);
  const choices = new Choices(seat);
  const slots = {
    truth: h("div", { class: "truth-slot" }),
    stop: h("div", { class: "stop-slot" }),
    menu: h("div", { class: "menu-slot" }),
    tools: h("div", { class: "tools-slot" }),
    mark: cloth.mark.bind(cloth),
    choice: choices.explainWith.bind(choices),
  };
  const rack = chipRack(seat);
  cloth.rack = rack;
  enableBetting(cloth);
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
      racetrack(cloth),
      choices.element,
      refill(seat),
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
  seat.follow(() => set(element, { "data-phase": seat.table.phase, "data-stage": seat.stage }));
  import("../insight/index.js").then(({ attach }) => seat.signal.aborted || attach(seat, slots));
  return element;
}
