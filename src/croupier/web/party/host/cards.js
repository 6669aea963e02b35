/** Cards to print: one for each listed guest, whose QR code claims their seat, and one for each team. */

/** @import { Room } from "../../net/room.js" */
/** @import { Cards, GuestCard, TeamCard } from "../../protocol.js" */
/** @import { QrCode } from "../../ui/qr.js" */

import { plural, t } from "../../core/text.js";
import { request } from "../../net/http.js";
import { button, field, hint, row, textInput } from "../../ui/controls.js";
import { fill, h, write } from "../../ui/dom.js";
import { qrPicture } from "../../ui/qr.js";
import { openSheet } from "../../ui/sheet.js";
import { isFound, roomName } from "../naming.js";
import { printingButton } from "../printing.js";
import { accepts } from "./losses.js";

/** The QR codes that are asked for at a time, and the cards that are shown before printing. */
const [BATCH, SAMPLE] = [50, 4];

/** @typedef {(GuestCard | TeamCard) & { code: QrCode }} Card */

/** @param {Room} room @param {(card: GuestCard | TeamCard) => boolean} [isWanted] */
export async function openCards(room, isWanted = () => true) {
  /** @type {Cards} */
  const { guests, teams } = await room.request("/cards");
  const wanted = [...guests.filter(({ claimed }) => !claimed), ...teams].filter(isWanted);
  const progress = h("p", { role: "status" });
  const sheet = openSheet({ title: t("cards.title"), wide: true }, progress);
  const printable = wanted.filter(({ card }) => card);
  /** @type {Card[]} */
  const cards = [];
  while (cards.length < printable.length && !sheet.signal.aborted) {
    write(progress, t("cards.making", { done: cards.length, all: printable.length }));
    cards.push(...(await withCodes(room, printable.slice(cards.length, cards.length + BATCH))));
  }

  const search = textInput("", { type: "search", required: false, oninput: () => show() });
  const found = () =>
    cards.filter((card) => isFound({ label: "name" in card ? card.name : "", team: card.team }, search.value));
  const sample = h("div", { class: "guest-cards" });
  const show = () => {
    const count = plural("cards.count", found().length);
    const forTeams = found().filter((card) => !("guest" in card)).length;
    write(progress, forTeams ? plural("cards.with-teams", forTeams, { cards: count }) : count);
    fill(
      sample,
      found()
        .slice(0, SAMPLE)
        .map((card) => face(room, card)),
    );
  };
  const onPaper = () =>
    h(
      "div",
      { class: "guest-cards" },
      found().map((card) => face(room, card)),
    );
  const unprintable = wanted.filter(({ card }) => !card);
  const renew = async () => {
    if (!(await accepts(t("cards.renew-all"), t("cards.renew-warning")))) return;
    for (const each of unprintable)
      await room.send({ type: "renew_card", ...("guest" in each ? { guest: each.guest } : { team: each.team }) });
    sheet.close();
    await openCards(room, isWanted);
  };
  show();
  fill(
    sheet.body,
    h("div", { class: "form" }, cards.length > 0 && whereTheyLead(cards[0].code), field(t("cards.only"), search)),
    row(progress, cards.length > 0 && printingButton(t("cards.print"), sheet.signal, onPaper)),
    unprintable.length > 0 &&
      row(hint(plural("cards.unprintable", unprintable.length)), button(t("cards.renew-all"), renew)),
    sample,
  );
}

/** @param {Room} room @param {(GuestCard | TeamCard)[]} cards @returns {Promise<Card[]>} */
async function withCodes(room, cards) {
  const fragments = cards.map(({ card }) => `${new URLSearchParams({ room: room.id, card: card ?? "" })}`);
  /** @type {QrCode[]} */
  const codes = await request(`/web/rooms/${room.id}/qr-codes`, { token: room.token, body: { fragments } });
  return cards.map((card, nth) => ({ ...card, code: codes[nth] }));
}

/** Paper cannot follow the server to another address. @param {QrCode} code */
function whereTheyLead({ local, url }) {
  if (local) return h("p", { class: "fault" }, t("cards.local-only"));
  return hint(t("cards.address", { address: new URL(url).host }));
}

/** @param {Room} room @param {Card} card */
function face(room, card) {
  const own = "guest" in card;
  return h(
    "div",
    { class: "guest-card" },
    h(
      "div",
      {},
      h("div", {}, h("bdi", {}, roomName(room.view))),
      h("b", {}, h("bdi", {}, own ? card.name : card.team)),
      own && card.team && h("div", {}, h("bdi", {}, card.team)),
      h("small", {}, !card.code.public && `${t("cards.wifi")} `, t(own ? "cards.scan-seat" : "cards.scan-team")),
    ),
    qrPicture(card.code),
  );
}
