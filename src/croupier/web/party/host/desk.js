/** The host's desk: the door, the tables, the staff's links and the guests. */

/** @import { Child } from "../../core/dom.js" */
/** @import { Room } from "../../core/room.js" */

import { amountInput, amountOf } from "../../core/amount-input.js";
import { button, commandButton, field, hint, openForm, row, textInput } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { drawn, framed } from "../../core/draw.js";
import { isGeneral, tellRoom } from "../../core/news.js";
import { go } from "../../core/route.js";
import { closeSheets } from "../../core/sheet.js";
import { noteRoom } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { openSeating } from "../dealer/seating.js";
import { guestName, roomName } from "../naming.js";
import { fairPlayButton, historyButton } from "../record.js";
import { printButton, standingsTable, standingsTitle } from "../standings.js";
import { door } from "./door.js";
import { openGuestSheet } from "./guest-sheet.js";
import { links } from "./links.js";
import { tables } from "./tables.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showDesk(root, room) {
  const ended = () => room.view.settings.ended;
  const head = drawn(room, () =>
    h(
      "div",
      { class: "desk-head" },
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
          commandButton(
            room,
            t("host.end"),
            { type: "end_evening" },
            { warning: t("host.end-warning"), attributes: { class: "button danger" } },
          ),
        ],
      ),
    ),
  );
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
    drawn(room, () => h("div", {}, guestList(room))),
    row(seating, printButton(room), historyButton(room), fairPlayButton(room)),
  );
  for (const each of [entrance, floor, seating]) framed(room, each, () => ({ hidden: ended() }));
  const desk = h("div", {}, head, entrance, floor, guests);
  fill(
    root,
    framed(room, desk, () => ({ class: `hall desk baize${ended() ? " narrow" : ""}` })),
  );
  const noteName = () => room.view.settings.name && noteRoom(room.id, { title: room.view.settings.name });
  room.when(() => room.view.settings.name, noteName);
  noteName();
  room.when(ended, closeSheets);
  tellRoom(room, (notice) => isGeneral(notice) && notice.kind !== "oral_bet");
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
    return room.send({ type: "set_room", name: renamed ? name.value : null, opening_purse: amountOf(purse) });
  };
  openForm(
    {
      title: t("host.settings"),
      action: t("party.save"),
      submit,
      control: room.commands.control({ type: "set_room" }),
    },
    field(t("host.room-name"), name),
    field(t("host.purse"), purse),
    hint(t("host.purse-hint")),
  );
}
