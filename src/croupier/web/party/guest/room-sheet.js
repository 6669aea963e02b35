/** A guest's sheet of the room: their chips, the tables, and the standings. */

/** @import { Room } from "../../net/room.js" */

import { addressOf, go } from "../../core/route.js";
import { tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { button, hint, part, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";
import { everybodyButton, standingsTable, standingsTitle, teamStandings } from "../standings.js";
import { cashDesk } from "./cash-desk.js";
import { ownSeat } from "./seat.js";

/** @param {Room} room */
export function openRoomSheet(room) {
  const me = room.view.you.guest ?? "";
  const table = room.guest(me)?.table;
  const host = hostButton(room);
  const sheet = openSheet(
    { title: room.view.settings.name || t("menu.guests") },
    rendered(room, () =>
      h(
        "div",
        {},
        ...cashDesk(room, me),
        part(standingsTitle(room.view), standingsTable(room.view), everybodyButton(room)),
        teamStandings(room.view),
      ),
    ),
    ownSeat(room),
    host && part(t("host.door"), hint(t("party.how-to-invite")), row(host)),
  );
  const stop = room.on("change", () => room.guest(me)?.table === table || sheet.close());
  sheet.signal.addEventListener("abort", stop);
}

/**
 * The way to the host's desk, for the guest who opened the room.
 * @param {Room} room
 */
export function hostButton(room) {
  return Boolean(tokensOf(room.id).host) && button(t("host.desk"), () => go(addressOf(room.id, "host")));
}
