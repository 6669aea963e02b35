/** The host's desk: the door, the tables, the staff's links and the guests. */

/** @import { Child } from "../../core/dom.js" */
/** @import { Room } from "../../core/room.js" */

import { amountInput, amountOf } from "../../core/amount-input.js";
import { button, field, hint, openForm, row, textInput, warningButton } from "../../core/controls.js";
import { fill, h, loadStyle } from "../../core/dom.js";
import { go } from "../../core/route.js";
import { noteRoom } from "../../core/storage.js";
import { t } from "../../core/text.js";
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
        warningButton(t("host.end"), t("host.end-warning"), () => room.send("end_evening"), { class: "button danger" }),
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
  let noted = "";
  const update = () => {
    desk.classList.toggle("narrow", ended());
    for (const each of [entrance, floor, seating]) each.hidden = ended();
    const { name } = room.view.settings;
    if (name !== noted) noteRoom(room.id, { title: name });
    noted = name;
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
  const purse = amountInput(room.view.settings.opening_purse);
  const submit = () => {
    const renamed = name.value !== name.defaultValue;
    return room.send("set_room", { name: renamed ? name.value : null, opening_purse: amountOf(purse) });
  };
  openForm(
    { title: t("host.settings"), action: t("party.save"), submit },
    field(t("host.room-name"), name),
    field(t("host.purse"), purse),
    hint(t("host.purse-hint")),
  );
}
