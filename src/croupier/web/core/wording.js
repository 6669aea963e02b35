/** Bets, houses, notices and refusals in the reader's language. */

/** @import { HouseSummary, NoticeView, RoomView } from "../protocol.js" */

import { Refusal } from "../net/http.js";
import { money, signed } from "./money.js";
import { known, language, plural, t } from "./text.js";

const AMOUNTS = new Set(["amount", "chip", "held", "limit", "maximum", "minimum", "needed", "stake", "step", "total"]);
const BETS = new Set(["position", "bet"]);
/** These refusals are about how something was written, so they quote it as it was. */
const AS_TYPED = new Set(["ambiguous_amount", "finer_than_a_cent", "not_an_amount", "unknown_bet"]);
/** The most items of a slip that a passing message lists. */
const BRIEF = 4;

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

/** "10 wins 170". @param {number} stake In cents. @param {number} pays To one. */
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

/** A slip for a passing message, which must not hide the table. @param {string} slip */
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

/** A table that nobody has named is called after its house, in English. @param {string} name */
export function tableTitle(name) {
  const [, title, number = ""] = /^(.*?)( \(\d+\))?$/.exec(name) ?? [];
  return houseTitle({ name: title.toLowerCase().replaceAll(" ", "-"), title }) + number;
}

/** @param {string} name */
export function wheelName(name) {
  return known(`wheel.${name}`) ? t(`wheel.${name}`) : name;
}

/** A house's zero rule, in one line. @param {Pick<HouseSummary, "zero" | "second_zero" | "pockets">} house */
export function zeroRule({ zero, second_zero, pockets }) {
  if (!pockets.some(({ colour }) => colour === "green")) return t("zero.none");
  const rule = t(`zero.${zero}`);
  return second_zero ? t(`zero-again.${second_zero}`, { rule }) : rule;
}

/**
 * Why something was refused. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 * @param {{ typed?: boolean }} [options] Only a bet that was typed is quoted, with the nearest that is legal.
 */
export function refusalText(error, { typed = true } = {}) {
  if (!(error instanceof Refusal)) throw error;
  const { code, details } = error;
  if (code === "bad_token" && details.reason) return t(`link-ended.${details.reason}`);
  if (!known(`refusal.${code}`)) return error.message;
  const worded = Object.entries(details).map(([name, value]) => [name, detailText(code, name, String(value))]);
  const cause = t(`refusal.${code}`, Object.fromEntries(worded));
  if (!typed) return cause;
  const { item, nearest } = details;
  const quoted = item === undefined ? cause : t("refused.item", { item, cause });
  return nearest === undefined ? quoted : `${quoted} ${t("refused.nearest", { nearest: typeable(String(nearest)) })}`;
}

/** A bet or a slip as the reader would type it. The notation's own names are English. @param {string} slip */
function typeable(slip) {
  return language === "en" ? slip : slipText(slip);
}

/** @param {string} code @param {string} name @param {string} value */
function detailText(code, name, value) {
  if (AS_TYPED.has(code)) return value;
  if (AMOUNTS.has(name) && /^-?\d+(\.\d\d)?$/.test(value)) return money(value);
  if (BETS.has(name)) return betName(value);
  if (name === "first" || name === "second")
    return language === "fr" ? value.replace(/\bon\b/g, "sur").replace("each", "chacun") : value;
  if (code === "wrong_colour" && name !== "pocket") return t(`pocket.${value}`);
  if (name === "table") return tableTitle(value);
  return code === "house_key" && name === "key" ? settingName(value) : value;
}

/** A house's setting as the host's form calls it, from "smallest_chip" or "limits.split.maximum". @param {string} key */
function settingName(key) {
  const [, kind, end] = key.split(".");
  if (key.startsWith("pays.") && known(`kind.${kind}`)) return `${t(`kind.${kind}`)}, ${t("rules.pays")}`;
  const parts = end ? [`kind.${kind}`, `host.${end}`] : [`host.${key.replace("_", "-")}`];
  return parts.every(known) ? parts.map((part) => t(part)).join(", ") : key;
}

/**
 * @param {NoticeView} notice
 * @param {RoomView} view
 */
export function noticeText({ kind, guest, table, table_name, amount, slip, reason, wrong, pocket }, view) {
  const own = guest !== null && guest === view.you.guest && known(`notice.own.${kind}`);
  const text = t(own ? `notice.own.${kind}` : `notice.${kind}`, {
    name: view.guests.find((each) => each.id === guest)?.label ?? "",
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
