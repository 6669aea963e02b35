/** When a throw or an entry goes wrong: no spin, and the correction of a number. */

/** @import { Seat } from "../../core/seat.js" */

import { button, hint } from "../../core/controls.js";
import { h, write } from "../../core/dom.js";
import { openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { NumberPad } from "./pad.js";

const REASONS = ["object", "ball-out", "rotor-stopped", "too-few-laps", "floating", "same-direction"];

/** @param {Seat} seat */
export function mishaps(seat) {
  if (seat.table.pace !== "live") return [];
  const noSpin = button(t("dealer.no-spin"), () => openNoSpin(seat));
  const correct = button(t("dealer.correct"), () => openCorrection(seat));
  seat.follow(() => {
    const { phase, result } = seat.table;
    noSpin.disabled = phase === "result" || phase === "choosing";
    correct.disabled = phase === "closed" || !result;
  });
  return [noSpin, correct];
}

/** @param {Seat} seat */
function openNoSpin({ room, table }) {
  const reasons = REASONS.map((reason) =>
    button(t(`no-spin.${reason}`), async () => {
      await room.send("no_spin", { table: table.id, round: table.round, reason });
      sheet.close();
    }),
  );
  const sheet = openSheet(
    { title: t("dealer.no-spin") },
    hint(t("dealer.no-spin-hint")),
    h("div", { class: "reasons" }, reasons),
  );
}

/** @param {Seat} seat */
function openCorrection({ room, house, table: { id, result } }) {
  if (!result) return;
  const wrong = result.pocket;
  const pad = new NumberPad(house, () => {
    const right = pad.picked?.pocket ?? wrong;
    confirm.disabled = right === wrong;
    write(confirm, right === wrong ? t("dealer.pick-right") : t("dealer.correct-to", { wrong, right }));
  });
  const correct = async () => {
    await room.send("correct", { table: id, round: result.round, pocket: pad.picked?.pocket });
    sheet.close();
  };
  const confirm = button(t("dealer.pick-right"), correct, { class: "button primary", disabled: true });
  const sheet = openSheet(
    { title: t("dealer.correct-title", { round: result.round }) },
    h("div", { class: "form" }, hint(t("dealer.correct-hint", { wrong })), pad.element, confirm),
  );
}
