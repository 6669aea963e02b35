/** The host's desk: the door, the tables, the staff's links and the guests. */

/** @import { Child } from "../../core/dom.js" */
/** @import { Room } from "../../core/room.js" */

import { fill, h, loadStyle } from "../../core/dom.js";
import { plain } from "../../core/money.js";
import { go } from "../../core/route.js";
import { confirmed, openSheet } from "../../core/sheet.js";
import { noteRoom } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { amountInput, amountOf, button, field, form, hint, row, textInput } from "../controls.js";
import { openSeating } from "../dealer/seating.js";
import { following } from "../following.js";
import { guestName, roomName } from "../naming.js";
import { fairPlayButton } from "../record.js";
import { printButton, standingsTable, standingsTitle } from "../standings.js";
import { door } from "./door.js";
import { openGuestSheet } from "./guest-sheet.js";
import { links } from "./links.js";
import { tables } from "./tables.js";

await loadStyle(new URL("desk.css", import.meta.url));

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showDesk(root, room) {
  const ended = () => room.view.settings.ended;
  const head = following(room, h("div", { class: "desk-head" }), () => [
    h(
      "div",
      { class: "grow" },
      h("p", { class: "caption" }, t(ended() ? "party.ended" : "host.desk")),
      h("h1", {}, roomName(room.view)),
    ),
    row(
      button(t("front-page"), () => go("#")),
      !ended() && [
        button(t("host.settings"), () => openSettings(room)),
        button(t("host.end"), () => endEvening(room), { class: "button danger" }),
      ],
    ),
  ]);
  const seating = button(t("dealer.seat-guest"), () => openSeating(room));
  const entrance = card(t("host.door"), door(room));
  const floor = h(
    "div",
    { class: "desk-floor" },
    card(t("party.tables"), tables(room)),
    card(t("host.links"), links(room)),
  );
  const guests = h(
    "section",
    { class: "card" },
    following(room, h("div"), () => guestList(room)),
    row(seating, printButton(room), fairPlayButton(room)),
  );
  const desk = h("div", { class: "hall desk baize" }, head, entrance, floor, guests);
  let title = "";
  const update = () => {
    desk.classList.toggle("narrow", ended());
    for (const each of [entrance, floor, seating]) each.hidden = ended();
    if (title === roomName(room.view)) return;
    title = roomName(room.view);
    if (room.view.settings.name) noteRoom(room.id, { title });
  };
  room.on("change", update);
  update();
  fill(root, desk);
}

/**
 * @param {string} title
 * @param {Child} content
 */
function card(title, content) {
  return h("section", { class: "card" }, h("h2", {}, title), content);
}

/** @param {Room} room */
function guestList(room) {
  const { view } = room;
  const table = standingsTable(view, (guest) =>
    view.settings.ended
      ? guestName(guest)
      : button(guestName(guest), () => openGuestSheet(room, guest.id), { class: "guest-button", "data-key": guest.id }),
  );
  const advice = !view.settings.ended && view.guests.some((guest) => !guest.removed) && hint(t("host.guests-hint"));
  return [h("h2", {}, standingsTitle(view)), advice, table];
}

/** @param {Room} room */
function openSettings(room) {
  const name = textInput(roomName(room.view));
  const purse = amountInput(plain(room.view.settings.opening_purse));
  const save = async () => {
    const renamed = name.value !== name.defaultValue;
    await room.send("set_room", { name: renamed ? name.value : null, opening_purse: amountOf(purse) });
    sheet.close();
  };
  const sheet = openSheet(
    { title: t("host.settings") },
    form(
      t("party.save"),
      save,
      field(t("host.room-name"), name),
      field(t("host.purse"), purse),
      hint(t("host.purse-hint")),
    ),
  );
}

/** @param {Room} room */
async function endEvening(room) {
  if (await confirmed({ title: t("host.end"), text: t("host.end-warning"), action: t("host.end") }))
    await room.send("end_evening");
}
