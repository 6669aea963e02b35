/** After the number: what is collected, and who is owed what. */

/** @import { Seat } from "../../net/seat.js" */
/** @import { GuestView, HouseView, PayoutLineView, PayoutView } from "../../protocol.js" */

import { limitOf } from "../../cloth/hand.js";
import { itemised } from "../../cloth/slip.js";
import { cents, money, sum } from "../../core/money.js";
import { loadWords, t } from "../../core/text.js";
import { betName } from "../../core/wording.js";
import { button, hint, part } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { load } from "../../ui/loading.js";
import { guestName } from "../naming.js";
import { payments } from "./payments.js";

/** All or part of one guest's payout. @typedef {{ guest: string, lines: PayoutLineView[], returned: string | number }} Share */

/** It stays through the next round's betting, since paying takes longer than the pause. @param {Seat} seat */
export function owed(seat) {
  const { room, payouts } = seat;
  const { result } = seat.table;
  if (!result) return hint(t("dealer.first-round"));
  const lost = payouts.flatMap((payout) => payout.lines.filter((line) => line.fate === "lost"));
  const lists = inPayingOrder(seat.house, payouts).flatMap(({ kind, shares }) => {
    const items = shares
      .filter(({ lines }) => lines.some((line) => line.fate !== "lost"))
      .sort((a, b) => cents(b.returned) - cents(a.returned))
      .map((share) => debt(seat, result.pocket, room.guest(share.guest), share));
    if (!items.length) return [];
    return h(
      "div",
      { "data-key": kind },
      kind && h("p", { class: "caption" }, t(`kind.${kind}`)),
      h("ul", { class: "items owed" }, items),
    );
  });
  return part(
    t(result.revision ? "dealer.owed-corrected" : "dealer.owed-for", { round: result.round, pocket: result.pocket }),
    lost.length > 0 && hint(t("dealer.collect", { amount: money(sum(lost.map((line) => line.stake))) })),
    lists.length ? lists : hint(t("dealer.nobody-owed")),
  );
}

/**
 * What each guest is owed: in one list, or where the house pays by bet, in a list for each kind from the even chances in.
 * @param {HouseView} house @param {PayoutView[]} payouts
 * @returns {{ kind?: string, shares: Share[] }[]}
 */
function inPayingOrder({ pays_by, limits, positions }, payouts) {
  if (pays_by === "player") return [{ shares: payouts }];
  const kinds = new Map(positions.map(({ name, kind }) => [name, kind]));
  return [...limits].reverse().map(({ kind }) => ({
    kind,
    shares: payouts.map(({ guest, lines }) => {
      const own = lines.filter(({ position }) => kinds.get(position) === kind);
      return { guest, lines: own, returned: sum(own.map(({ returned }) => returned)) };
    }),
  }));
}

/** @param {Seat} seat @param {string} pocket @param {GuestView | undefined} guest @param {Share} share */
function debt(seat, pocket, guest, { lines, returned }) {
  const kept = itemised(lines).filter((line) => line.fate !== "lost");
  const due = guest ? payments(seat, guest, lines) : [];
  const reckon = async () => {
    const styles = ["school/diagram.css", "school/explanation.css"];
    const [{ openReckoning }] = await Promise.all([
      load(() => import("../../school/live-reckoning.js"), ...styles),
      load(() => loadWords("school")),
    ]);
    await openReckoning(seat, pocket, guest?.label ?? "", due);
  };
  const details = h(
    "div",
    { class: "grow" },
    guest && guestName(guest),
    kept.map((line) => hint(lineText(seat.house, line))),
    due.map(({ text }) => h("div", { class: "payment gain" }, text)),
  );
  const named = { class: "round", title: t("dealer.reckon"), "aria-label": `${t("dealer.reckon")}: ${guest?.label}` };
  const request = due.length > 0 && button("?", reckon, named);
  return h("li", { "data-key": guest?.id }, details, h("b", {}, money(returned)), request);
}

/** @param {HouseView} house @param {PayoutLineView} line */
function lineText(house, { position, stake, fate, returned }) {
  const gain = cents(returned) - cents(stake);
  const pays = gain / cents(stake);
  const isLucky = house.pockets.some(({ pocket }) => pocket === position) && pays !== limitOf(house, "straight").pays;
  const won = fate === "won" && t(isLucky ? "dealer.wins-lucky" : "dealer.wins", { amount: money(gain), pays });
  const outcome = won || t(fate === "undecided" ? "dealer.undecided" : `fate.${fate}`);
  return t("dealer.line", { stake: money(stake), bet: betName(position), outcome });
}
