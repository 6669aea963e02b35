/** When a throw or an entry goes wrong: no spin, a close by mistake, and the correction of a number. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { Sheet } from "../../ui/sheet.js" */

import { t } from "../../core/text.js";
import { button, commandButton, hint } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { NumberPad } from "../../ui/number-pad.js";
import { rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";

const REASONS = /** @type {const} */ ([
  "object",
  "ball-out",
  "rotor-stopped",
  "too-few-laps",
  "floating",
  "same-direction",
]);

/** @param {Seat} seat */
export function mishaps(seat) {
  if (seat.table.pace !== "live") return [];
  const noSpin = rendered(seat, () =>
    button(t("dealer.no-spin"), () => openNoSpin(seat), {
      disabled: Boolean(seat.stage || seat.table.halt),
      hidden: Boolean(seat.table.board),
    }),
  );
  // While bets are closed no number can be corrected, so Reopen takes the place of Correct.
  const back = rendered(seat, () => {
    const { id: table, round, phase, correctable } = seat.table;
    return phase === "closed"
      ? commandButton(seat.room, t("dealer.reopen"), { type: "reopen", table, round })
      : button(t("dealer.correct"), () => openCorrection(seat), { disabled: !correctable });
  });
  return [noSpin, back];
}

/** @param {Seat} seat */
function openNoSpin({ room, table: { id: table, round } }) {
  const done = () => sheet.close();
  const reasons = REASONS.map((reason) =>
    commandButton(room, t(`no-spin.${reason}`), { type: "no_spin", table, round, reason }, { done }),
  );
  /** @type {Sheet} */
  const sheet = openSheet(
    { title: t("dealer.no-spin") },
    hint(t("dealer.no-spin-hint")),
    h("div", { class: "reasons" }, reasons),
  );
}

/** @param {Seat} seat */
function openCorrection(seat) {
  const { id: table, result } = seat.table;
  if (!result) return;
  const { round, pocket: wrong } = result;
  const pad = new NumberPad(seat.house, seat.refresh);
  const confirm = rendered(seat, () => {
    const right = pad.picked?.pocket ?? wrong;
    const order = /** @type {const} */ ({ type: "correct", table, round, pocket: right });
    const label = right === wrong ? t("dealer.pick-right") : t("dealer.correct-to", { wrong, right });
    const correct = async () => right !== wrong && (await seat.room.send(order)) && sheet.close();
    return button(label, correct, { class: "button primary", ...seat.room.commands.control(order, right !== wrong) });
  });
  /** @type {Sheet} */
  const sheet = openSheet(
    { title: t("dealer.correct-title", { round }) },
    h("div", { class: "form" }, hint(t("dealer.correct-hint", { wrong })), pad.element, confirm),
  );
  pad.listen(sheet.signal, () => confirm.focus());
}
