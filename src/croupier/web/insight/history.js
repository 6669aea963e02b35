/** All that has happened to a guest in this room; or, for the dealer and the host, to the room. */

/** @import { History, HouseSummary, Houses, Play } from "../protocol.js" */
/** @import { Room } from "../net/room.js" */

import { headlines } from "../charts/headlines.js";
import { lineChart } from "../charts/line.js";
import { numberBadge } from "../cloth/numbers.js";
import { payoutSlip, toneOf } from "../cloth/slip.js";
import { cents, money, signed } from "../core/money.js";
import { locale, plural, t } from "../core/text.js";
import { noticeText, tableTitle } from "../core/wording.js";
import { readHistory } from "../net/history.js";
import { request } from "../net/http.js";
import { Live } from "../net/live.js";
import { button, columns, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { historyFile } from "./history-file.js";
import { betsOf, purses } from "./plays.js";

const AT_A_TIME = 25;

/** @param {Room} room @param {string} [named] A guest, if the dealer or the host asks for one's. */
export async function openHistory(room, named) {
  const guest = named ?? room.view.you.guest;
  let [shown, asked] = [AT_A_TIME, 0];
  const read = (count = shown) =>
    readHistory(room, (plays) => plays.length >= count, { guest: named, totals: Boolean(guest) });
  /** @type {[History, Houses]} */
  let [history, { houses }] = await Promise.all([read(), request("/api/houses")]);
  /** The rounds that have been opened, by their place in the log. @type {Set<number>} */
  const opened = new Set();
  const list = new Live();

  async function refresh() {
    const turn = ++asked;
    const fresh = await read();
    if (turn === asked) history = fresh;
    list.emit("change");
  }

  /** @param {Play} play */
  function toggle({ seq }) {
    if (!opened.delete(seq)) opened.add(seq);
    list.emit("change");
  }

  const more = async () => {
    const first = shown;
    history = await read(shown + AT_A_TIME);
    shown += AT_A_TIME;
    list.emit("change");
    const added = history.plays.slice(first).find((play) => !play.notice);
    requestAnimationFrame(() =>
      /** @type {HTMLElement | null} */ (sheet.body.querySelector(`.bets[data-key="${added?.seq}"]`))?.focus(),
    );
  };
  const saveAll = async () => {
    const whole = await readHistory(room, () => false, { guest: named });
    save(historyFile(room, whole), `croupier-history-${room.id}.csv`);
  };

  function render() {
    const plays = history.plays.slice(0, shown);
    if (!plays.length) return h("div", {}, hint(t(guest ? "history.none" : "history.nothing")));
    const figures = guest ? [t("slip.returned"), t("slip.net"), t("history.purse")] : [];
    // A number has the same colour in every house.
    const after = purses(history);
    const rows = plays.flatMap((play, nth) =>
      play.notice
        ? [told(room, play, guest ? after[nth] : null)]
        : round(houses[0], play, after[nth], opened.has(play.seq), () => toggle(play)),
    );
    return h(
      "div",
      { class: "stacked" },
      guest && totals(history, room.guest(guest)?.net ?? "0"),
      guest &&
        h("div", { class: "history-download" }, hint(t("history.means")), button(t("history.download"), saveAll)),
      h(
        "table",
        { class: "ledger plays" },
        columns(guest ? [t("history.number"), t("history.bets")] : [t("history.what")], figures),
        h("tbody", {}, rows),
      ),
      (history.more || shown < history.plays.length) && button(t("history.more"), more),
    );
  }

  const title = named ? (room.guest(named)?.label ?? "") : t(guest ? "history.title" : "history.room");
  const sheet = openSheet({ title, wide: true, class: "insight" }, rendered(list, render));
  const latest = () =>
    guest
      ? [room.guest(guest)?.notice, room.view.payouts.filter((each) => each.guest === guest)]
      : room.view.notices.at(-1);
  sheet.signal.addEventListener(
    "abort",
    room.when(latest, () => refresh().catch(() => {})),
  );
}

/** The result is the one in the standings: every entry's net, and what is still in prison. @param {History} history @param {string} result */
function totals(history, result) {
  const { plays, more, held, totals: all } = history;
  const line = purses(history).filter((amount, nth, each) => !plays[nth]?.notice || amount !== each[nth + 1]);
  const charted = plays.filter((play) => !play.notice).length;
  return [
    headlines(
      [t("history.rounds"), (all?.rounds ?? 0).toLocaleString(locale)],
      [t("slip.staked"), money(all?.staked ?? 0)],
      [t("slip.returned"), money(all?.returned ?? 0)],
      [t("history.result"), signed(result), cents(held) ? t("history.held", { amount: money(held) }) : ""],
    ),
    more && hint(plural("history.charted", charted)),
    line.length > 1 && purseChart(line.reverse()),
  ];
}

/** @param {number[]} line In cents, oldest first: what there was before the first round, and after each. */
function purseChart(line) {
  const [first, last, lowest, highest] = [line[0], line[line.length - 1], Math.min(...line), Math.max(...line)].map(
    money,
  );
  return lineChart(line, { figure: money, label: t("history.chart", { first, last, lowest, highest }) });
}

/** @param {Play} play */
function when({ at, table_name, round }) {
  const time = new Date(at).toLocaleString(locale, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const parts = [table_name && tableTitle(table_name), round && t("party.round", { round }), time];
  return h("small", {}, parts.filter(Boolean).join(" · "));
}

/** @param {Play} play */
function luck({ pocket, lucky }) {
  return lucky && h("small", { class: "gain" }, t("lucky.said", { pocket: pocket ?? "", pays: lucky }));
}

/** @param {Play} play @param {number} purse */
function netAndPurse(play, purse) {
  return [
    h("td", { class: `figure ${toneOf(play.net)}` }, signed(play.net)),
    h("td", { class: "figure" }, money(purse)),
  ];
}

/** @param {Room} room @param {Play} play @param {number | null} purse The room's list has no figures. */
function told(room, play, purse) {
  const text = play.notice && noticeText(play.notice, room.view);
  const words = h("th", { scope: "row", class: "told", colspan: purse !== null && 3 }, h("span", {}, text), when(play));
  return h("tr", { "data-key": `notice ${play.seq}` }, words, purse !== null && netAndPurse(play, purse));
}

/** @param {HouseSummary} house @param {Play} play @param {number} purse @param {boolean} open @param {() => void} onclick */
function round(house, play, purse, open, onclick) {
  const bets = { class: "bets", type: "button", "aria-expanded": open, "data-key": play.seq, onclick };
  const line = h(
    "tr",
    { "data-key": play.seq },
    h("td", {}, numberBadge(house, play.pocket ?? "")),
    h("th", { scope: "row" }, h("button", bets, h("span", {}, betsOf(play)), luck(play), when(play))),
    h("td", { class: "figure" }, money(play.returned)),
    netAndPurse(play, purse),
  );
  return open ? [line, h("tr", { class: "itemised" }, h("td", { colspan: 5 }, payoutSlip(play)))] : [line];
}
