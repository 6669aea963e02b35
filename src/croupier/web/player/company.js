/** Who else is at the table, with the marker that shows what each colour is worth, and at a small table how they fare. */

/** @import { GuestView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { badge, chipIcon, guestLook } from "../cloth/chip.js";
import { toneOf } from "../cloth/slip.js";
import { cents, money, signed } from "../core/money.js";
import { recall } from "../core/storage.js";
import { t } from "../core/text.js";
import { commandButton, pair } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fitted, fitting } from "../ui/fit.js";
import { icon, roundButton } from "../ui/icons.js";
import { load } from "../ui/loading.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { announce, complain, toast } from "../ui/toast.js";

const MOST_SHOWN = 7;
const REACTIONS = /** @type {const} */ (["luck", "bravo", "close", "ouch", "hurry"]);
const REACTION_STAYS = 4000;

/** @param {Seat} seat */
export function company(seat) {
  const { id } = seat.table;
  const others = () =>
    seat.players.filter((guest) => guest.id !== seat.guestId).sort((a, b) => Number(!a.rack) - Number(!b.rack));

  /** @param {GuestView} guest */
  const entry = (guest) => {
    const { purse, ready, result, said } = friendState(seat, guest);
    const tick = h("span", { class: "tick", role: "img", "aria-label": t("action.ready") }, icon("check"));
    return h(
      "li",
      { title: guest.label },
      chipIcon(guestLook(guest, id), badge(guest)),
      ready && tick,
      fitted(guest.label, 1.9),
      result ? h("b", { class: toneOf(result) }, signed(result)) : purse && h("span", {}, money(purse)),
      guest.rack && h("span", { class: "muted marker" }, t("company.marker", { amount: money(guest.rack.value) })),
      said && h("span", { class: "reaction" }, t(`reaction.${said}`)),
    );
  };

  const render = () => {
    const length = Math.max(others().length, (seat.crowd?.players ?? 0) - 1);
    const more = length > MOST_SHOWN && h("li", { class: "more" }, `+${length - MOST_SHOWN}`);
    const list = h("ul", { "aria-label": t("company.label") }, others().slice(0, MOST_SHOWN).map(entry), more);
    const react = showsReactions(seat) && roundButton("react", t("reaction.send"), () => openReactions(seat));
    return h("div", { class: "company", hidden: !length, "data-many": length > 3 }, list, react);
  };
  const shows = () => [
    showsReactions(seat),
    seat.crowd?.players,
    others().map((guest) => [
      guest.label,
      guest.rack?.colour,
      guest.rack?.value,
      seat.crowded || friendState(seat, guest),
    ]),
  ];
  seat.when(
    () => others().map(({ reacted }) => reacted?.at),
    () => tellReactions(seat, element),
  );
  const element = fitting(rendered(seat, render, shows));
  return element;
}

/** What is shown of a friend at a small table. @param {Seat} seat @param {GuestView} guest */
function friendState(seat, guest) {
  if (seat.crowded) return {};
  const { reacted } = guest;
  const before = seat.stage && seat.thrown.get(guest.id)?.length ? seat.netsWhenThrown.get(guest.id) : undefined;
  return {
    purse: guest.purse,
    ready: guest.ready.includes(seat.table.id),
    result: before === undefined ? 0 : cents(guest.net) - cents(before),
    said: showsReactions(seat) && reacted && seat.room.now() - reacted.at < REACTION_STAYS && reacted.reaction,
  };
}

/** @param {Seat} seat */
function showsReactions(seat) {
  return !seat.crowded && recall("reactions", true);
}

/** Where the friends are out of sight, a message says it. @param {Seat} seat @param {HTMLElement} list */
function tellReactions(seat, list) {
  setTimeout(seat.refresh, REACTION_STAYS);
  for (const guest of seat.players) {
    const { said } = friendState(seat, guest);
    if (!said || guest.id === seat.guestId) continue;
    (list.offsetParent ? announce : toast)(t("reaction.said", { name: guest.label, words: t(`reaction.${said}`) }));
  }
}

/** @param {Seat} seat */
export function openReactions({ room }) {
  const done = () => sheet.close();
  const buttons = REACTIONS.map((reaction) =>
    commandButton(room, t(`reaction.${reaction}`), { type: "react", reaction }, { done }),
  );
  const sheet = openSheet({ title: t("reaction.send") }, pair(buttons));
}

/** The parts of a party that a player at a table may ask for. */
export function party() {
  return load(() => import("../party/index.js"), "party/party.css", "party/ceremony.css");
}

/** @param {Seat} seat */
export function openGuests({ room }) {
  return party().then(({ openRoomSheet }) => openRoomSheet(room), complain);
}
