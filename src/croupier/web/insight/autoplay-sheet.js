/** Setting autoplay going. */

/** @import { Seat } from "../net/seat.js" */

import { cents, money } from "../core/money.js";
import { t } from "../core/text.js";
import { ownRefusal } from "../net/http.js";
import { amountIn, amountInput } from "../ui/amount-input.js";
import { button, field, form, hint, Mistake, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Autoplay } from "./autoplay.js";
import { openTool } from "./parts.js";
import { latest, notation, total, worded } from "./slips.js";
import { spinsIn } from "./spins-field.js";

const USUAL_SPINS = 10;

/** @param {Seat} seat @param {HTMLElement} slot Where the Stop button goes. @param {() => Promise<void>} follow Opens the sheet for following a system. */
export async function openAutoplay(seat, slot, follow) {
  const slip = await latest(seat);
  const stake = total(slip);
  const odds = `/tables/${seat.table.id}/odds?${new URLSearchParams({ slip: notation(slip) })}`;
  // A slip that the table no longer takes has no odds, and is refused with the reason when it is placed.
  const risk = stake && cents((await seat.room.request(odds).catch(() => ({ most_lost: stake }))).most_lost);
  const sheet = openTool(seat, { title: t("autoplay.title") });
  if (slot.hasChildNodes()) return void fill(sheet.body, hint(t("autoplay.running")));
  const instead = () => {
    sheet.close();
    return follow();
  };
  const system = [hint(t("autoplay.or-system")), button(t("follow.title"), instead)];
  if (!stake) return void fill(sheet.body, hint(t("autoplay.how")), system);

  const spins = textInput(`${USUAL_SPINS}`, { inputmode: "numeric" });
  const loss = amountInput(Math.min(USUAL_SPINS * stake, playable(seat)));
  const goal = amountInput(null, { required: false, placeholder: t("autoplay.no-goal") });
  const start = () => {
    const plan = { slip, risk, spins: spinsIn(spins), lossLimit: lossLimitIn(loss, risk), goal: goalIn(goal) };
    if (seat.room.commands.offline) throw ownRefusal("offline");
    // The sheet goes first, or the Stop button could not take the focus.
    sheet.close();
    new Autoplay(seat, slot, plan);
  };
  const fields = [field(t("autoplay.spins"), spins), field(t("autoplay.loss"), loss), field(t("autoplay.goal"), goal)];
  fill(
    sheet.body,
    form(
      { action: t("autoplay.start"), submit: start, control: seat.control("rebet") },
      h("p", { class: "slip-text" }, t("autoplay.slip", { stake: money(stake), slip: worded(slip) })),
      h("div", { class: "autoplay-fields" }, fields),
      hint(t("autoplay.means")),
    ),
    system,
  );
}

/** All that the guest could lose at this table: purse, colour chips and stakes. @param {Seat} seat */
function playable(seat) {
  return seat.inHand("value") + seat.inHand("colour") + seat.staked;
}

/** @param {HTMLInputElement} input @param {number} risk */
function lossLimitIn(input, risk) {
  const limit = amountIn(input);
  if (limit < risk) throw new Mistake(input, t("autoplay.bad-loss", { stake: money(risk) }));
  return limit;
}

/** @param {HTMLInputElement} input */
function goalIn(input) {
  const goal = input.value.trim() ? amountIn(input) : Number.POSITIVE_INFINITY;
  if (!goal) throw new Mistake(input, t("autoplay.bad-goal"));
  return goal;
}
