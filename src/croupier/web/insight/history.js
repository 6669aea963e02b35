/** A guest's own rounds in this room. */

/** @import { History, HouseSummary, Houses, Play } from "../protocol.js" */
/** @import { Room } from "../core/room.js" */

import { numberBadge } from "../cloth/numbers.js";
import { payoutSlip, toneOf } from "../cloth/slip.js";
import { button, columns, hint } from "../core/controls.js";
import { fill, h, set } from "../core/dom.js";
import { request } from "../core/http.js";
import { cents, money, signed, sum } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { locale, t } from "../core/text.js";
import { complain } from "../core/toast.js";
import { historyFile } from "./history-file.js";
import { headlines, save } from "./parts.js";
import { betsOf, extended, purse } from "./plays.js";
import { purseChart } from "./purse-chart.js";

const AT_A_TIME = 25;

/** @param {Room} room */
export async function openHistory(room) {
  const { body } = openSheet({ title: t("history.title"), wide: true, class: "insight" });
  try {
    /** @type {[History, Houses]} */
    const [history, { houses }] = await Promise.all([room.request("/history"), request("/api/houses")]);
    if (!history.plays.length) fill(body, hint(t("history.none")));
    // A number has the same colour in every house.
    else fill(body, totals(history), download(room, history), ledger(room, history, houses[0]));
  } catch (error) {
    complain(error);
  }
}

/** @param {History} history */
function totals(history) {
  const plays = history.plays.toReversed();
  return [
    headlines(
      [t(history.more ? "history.last-rounds" : "history.rounds"), plays.length.toLocaleString(locale)],
      [t("slip.staked"), money(sum(plays.map((play) => play.staked)))],
      [t("slip.returned"), money(sum(plays.map((play) => play.returned)))],
      [t("slip.net"), signed(sum(plays.map((play) => play.net)))],
    ),
    purseChart([purse(plays[0]) - cents(plays[0].net), ...plays.map(purse)]),
  ];
}

/** @param {Room} room @param {History} history */
function download(room, history) {
  const saveAll = async () => {
    const { plays } = await extended(room, history, Number.POSITIVE_INFINITY);
    save(historyFile(room, plays), `croupier-history-${room.id}.csv`);
  };
  return h("div", { class: "history-download" }, hint(t("history.means")), button(t("history.download"), saveAll));
}

/** The rounds, a part at a time. @param {Room} room @param {History} history @param {HouseSummary} house */
function ledger(room, history, house) {
  const rows = h("tbody");
  let shown = 0;
  const addPart = () => {
    const added = history.plays.slice(shown, shown + AT_A_TIME).map((play) => row(house, play));
    rows.append(...added);
    shown += added.length;
    more.hidden = !history.more && shown === history.plays.length;
    return added;
  };
  const more = button(t("history.more"), async () => {
    history = await extended(room, history, shown + AT_A_TIME);
    addPart()[0].querySelector("button")?.focus();
  });
  addPart();
  const head = columns(
    [t("history.number"), t("history.bets")],
    [t("slip.returned"), t("slip.net"), t("history.purse")],
  );
  return [h("table", { class: "ledger plays" }, head, rows), more];
}

/** @param {HouseSummary} house @param {Play} play */
function row(house, play) {
  const time = new Date(play.at).toLocaleString(locale, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const itemised = h("tr", { class: "itemised" });
  const onclick = () => {
    if (itemised.isConnected) itemised.remove();
    else line.after(fill(itemised, h("td", { colspan: 5 }, payoutSlip(play))));
    set(bets, { "aria-expanded": itemised.isConnected });
  };
  const bets = h(
    "button",
    { class: "bets", type: "button", "aria-expanded": false, onclick },
    h("span", {}, betsOf(play)),
    h("small", {}, t("history.when", { round: play.round, time })),
  );
  const line = h(
    "tr",
    {},
    h("td", {}, numberBadge(house, play.pocket)),
    h("th", { scope: "row" }, bets),
    h("td", { class: "figure" }, money(play.returned)),
    h("td", { class: `figure ${toneOf(play.net)}` }, signed(play.net)),
    h("td", { class: "figure" }, money(purse(play))),
  );
  return line;
}
