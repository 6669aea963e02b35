/** The names of bets, houses and tables, and the text of notices, in the reader's language. */

/** @import { HouseSummary, LimitView, NoticeView, RoomView } from "../protocol.js" */

import { money, signed } from "./money.js";
import { inSentence, known, plural, t } from "./text.js";

/** The most items of a slip that a toast lists. */
const BRIEF = 4;
const INSIDE_KINDS = ["straight", "split", "street", "corner", "five-number", "six-line"];

/**
 * A bet's short name, from the notation's: "Red", "2nd dozen", "17/20", "Neighbours of 12".
 * @param {string} name
 * @returns {string}
 */
export function betName(name) {
  const key = `bet.${name.replace(/[ /]/g, "-")}`;
  if (known(key)) return t(key);
  if (name.endsWith(" en plein")) return t("call.en-plein", { series: betName(name.replace(" en plein", "")) });
  const [, family, number, width] = /^(neighbours|final|complete) ([\d/]+)(?: by (\d))?$/.exec(name) ?? [];
  if (width) return t("call.neighbours-by", { number, width });
  return family ? t(`call.${family}`, { number }) : name;
}

/**
 * A position's full name: "Split 17/20", "Red".
 * @param {{ name: string, kind: string }} position
 */
export function positionName({ name, kind }) {
  return /^\d/.test(name) ? `${t(`kind.${kind}`)} ${name}` : betName(name);
}

/** An inside position with its kind, or any other bet by its name. A six-line of two rows goes by its ends. @param {string} name */
export function placeName(name) {
  if (!/^\d+(\/\d+){0,5}$/.test(name)) return betName(name);
  const kind = INSIDE_KINDS[name.split("/").length - 1];
  return positionName({ kind, name: name.replace(/^([1-9]\d?)(?:\/\d+){4}\/(\d+)$/, "$1–$2") });
}

/** The least and the most that a kind of bet takes, as figures. @param {LimitView} limit */
export function limitEnds({ minimum, maximum, has_maximum }) {
  return { minimum: money(minimum), maximum: has_maximum ? money(maximum) : "∞" };
}

/** "1 – 100". @param {LimitView} limit */
export function limitRange(limit) {
  const { minimum, maximum } = limitEnds(limit);
  return `${minimum} – ${maximum}`;
}

/** "10 wins 170". @param {number} stake In cents. @param {number} pays 17 for "17 to 1". */
export function winsText(stake, pays) {
  return t("preview.wins", { stake: money(stake), win: money(stake * pays) });
}

/**
 * A slip that the server wrote, such as "10 on red; 5 on 17".
 * @param {string} slip
 */
export function slipText(slip) {
  const items = slip.split("; ").map((item) => {
    const [, amount, bet] = /^([\d.]+) on (.+)$/.exec(item) ?? [];
    return amount ? t("slip.item", { amount: money(amount), bet: betName(bet) }) : betName(item);
  });
  return items.join(t("slip.separator"));
}

/**
 * A bet or a slip of the notation as the reader would type it, such as "5 chacun sur 1re douzaine".
 * @param {string} slip
 */
export function typeable(slip) {
  const items = slip.split("; ").map((item) => {
    const [, amount = "", each, name] = /^(?:(\S+) )??(each )?on (.+)$/.exec(item) ?? [];
    const bet = inSentence(betName(name ?? item));
    return name ? t(each ? "slip.each" : "slip.item", { amount, bet }).trim() : bet;
  });
  return items.join(t("slip.separator"));
}

/** A slip shortened for a toast, so that it does not hide the table. @param {string} slip */
export function briefSlip(slip) {
  const items = slip.split("; ");
  if (items.length <= BRIEF) return slipText(slip);
  const named = items.slice(0, BRIEF - 1);
  return slipText(named.join("; ")) + t("slip.separator") + plural("slip.more", items.length - named.length);
}

/** @param {Pick<HouseSummary, "name" | "title">} house */
export function houseTitle({ name, title }) {
  return known(`house.${name}`) ? t(`house.${name}`) : title;
}

/** A table's name. An unnamed table has its house's English title, which is translated here. @param {string} name */
export function tableTitle(name) {
  const [, title, number = ""] = /^(.*?)( \(\d+\))?$/.exec(name) ?? [];
  return houseTitle({ name: title.toLowerCase().replaceAll(" ", "-"), title }) + number;
}

/** @param {string} name */
export function wheelName(name) {
  return known(`wheel.${name}`) ? t(`wheel.${name}`) : name;
}

/**
 * A house's zero rule in one line, with its lucky numbers if it has any.
 * @param {Pick<HouseSummary, "zero" | "second_zero" | "pockets" | "lucky">} house
 */
export function zeroRule({ zero, second_zero, pockets, lucky }) {
  let rule = t(pockets.some(({ colour }) => colour === "green") ? `zero.${zero}` : "zero.none");
  if (second_zero) rule = t(`zero-again.${second_zero}`, { rule });
  return lucky ? t("lucky.up-to", { rule, pays: lucky.odds[lucky.odds.length - 1].pays }) : rule;
}

/**
 * @param {NoticeView} notice
 * @param {RoomView} view
 */
export function noticeText({ kind, guest, name, table, table_name, amount, slip, reason, wrong, pocket }, view) {
  const own = guest !== null && guest === view.you.guest && known(`notice.own.${kind}`);
  const text = t(own ? `notice.own.${kind}` : `notice.${kind}`, {
    name: view.guests.find((each) => each.id === guest)?.label ?? name ?? "",
    table: tableTitle(table_name ?? ""),
    amount: (kind === "adjustment" ? signed : money)(amount ?? 0),
    slip: slip ? briefSlip(slip) : "",
    reason: kind === "no_spin" ? t(`no-spin.${reason}`) : (reason ?? ""),
    wrong: wrong ?? "",
    right: pocket ?? "",
  });
  const unnamed = table && table_name && view.tables.length > 1 && !text.includes(tableTitle(table_name));
  return unnamed ? t("notice.at", { table: tableTitle(table_name), text }) : text;
}
