/** A guest's own rounds in this room. */

/** @import { History, HouseSummary, Houses, Play } from "../protocol.js" */
/** @import { Room } from "../core/room.js" */

import { numberBadge } from "../cloth/numbers.js";
import { payoutSlip, toneOf } from "../cloth/slip.js";
import { fill, h, set } from "../core/dom.js";
import { request } from "../core/http.js";
import { cents, money, plain, signed, sum } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { locale, t } from "../core/text.js";
import { complain } from "../core/toast.js";
import { betName, slipText } from "../core/wording.js";
import { csv } from "./csv.js";
import { aside, columns, headlines, save } from "./parts.js";
import { purseChart } from "./purse-chart.js";
import { notation, played } from "./slips.js";

const AT_A_TIME = 25;

/** Newest first, asked for as they are needed. @param {Room} room @param {History} page The first. */
async function* everyPlay(room, page) {
  yield* page.plays;
  for (let { plays, more } = page; more; yield* plays)
    ({ plays, more } = await room.request(`/history?before=${plays[plays.length - 1].seq}`));
}

/** @param {Room} room */
export async function openHistory(room) {
  const { body } = openSheet({ title: t("history.title"), wide: true, class: "insight" });
  try {
    /** @type {[History, Houses]} */
    const [page, { houses }] = await Promise.all([room.request("/history"), request("/api/houses")]);
    // A number has the same colour in every house.
    fill(body, page.plays.length ? told(room, page, houses[0]) : aside(t("history.none")));
  } catch (error) {
    complain(error);
  }
}

/** @param {Room} room @param {History} page @param {HouseSummary} house */
function told(room, page, house) {
  const plays = page.plays.toReversed();
  const rows = h("tbody");
  const coming = everyPlay(room, page);
  let next = coming.next();
  async function showMore() {
    const first = rows.children.length;
    for (let shown = 0; shown < AT_A_TIME; shown++) {
      const taken = next;
      next = coming.next();
      const { value } = await taken;
      if (value) rows.append(row(house, value));
    }
    if (first) rows.children[first]?.querySelector("button")?.focus();
    more.hidden = !!(await next).done;
  }
  const more = h(
    "button",
    { class: "button", type: "button", hidden: true, onclick: () => showMore().catch(complain) },
    t("history.more"),
  );
  showMore().catch(complain);
  const download = () => downloadCsv(room, page).catch(complain);
  return [
    headlines(
      [t(page.more ? "history.last-rounds" : "history.rounds"), plays.length.toLocaleString(locale)],
      [t("slip.staked"), money(sum(plays.map((play) => play.staked)))],
      [t("slip.returned"), money(sum(plays.map((play) => play.returned)))],
      [t("slip.net"), signed(sum(plays.map((play) => play.net)))],
    ),
    purseChart([purse(plays[0]) - cents(plays[0].net), ...plays.map(purse)]),
    h(
      "div",
      { class: "side-by-side history-download" },
      aside(t("history.means")),
      h("button", { class: "button", type: "button", onclick: download }, t("history.download")),
    ),
    h(
      "table",
      { class: "ledger plays" },
      columns(
        ["number", "bets", "returned", "net", "purse"].map((name) => t(`history.${name}`)),
        2,
      ),
      rows,
    ),
    more,
  ];
}

/** What the guest had after a round. A stake in prison is out of the purse, as it is out of the net. @param {Play} play */
function purse({ worth, lines }) {
  const decided = lines.filter(({ source }) => source === "choice");
  return cents(worth) - sum(lines.map(({ held }) => held)) + sum(decided.map(({ stake }) => stake));
}

/** @param {Play} play */
function betsOf({ lines }) {
  const placed = notation(played(lines));
  const held = lines
    .filter(({ source }) => source === "prison")
    .map(({ stake, position }) => t("history.from-prison", { amount: money(stake), bet: betName(position) }));
  return [...(placed ? [slipText(placed)] : []), ...held].join(t("slip.separator"));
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

/** @param {Room} room @param {History} page */
async function downloadCsv(room, page) {
  const rows = [];
  for await (const play of everyPlay(room, page)) {
    const { at, table, round, pocket, staked, returned, net } = play;
    const time = new Date(at - 60_000 * new Date(at).getTimezoneOffset()).toISOString().slice(0, 19).replace("T", " ");
    // A spreadsheet would turn 00 into 0.
    const number = pocket === "00" ? t("history.double-zero") : Number(pocket);
    const amounts = [staked, returned, net, plain(purse(play))].map((amount) => ({ amount }));
    rows.push([time, room.table(table)?.name ?? table, round, number, betsOf(play), ...amounts]);
  }
  const names = ["time", "table", "round", "number", "bets", "staked", "returned", "net", "purse"];
  save(csv([names.map((name) => t(`history.${name}`)), ...rows.reverse()]), `croupier-history-${room.id}.csv`);
}
