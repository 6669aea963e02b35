/** Seating a guest who has no phone. */

/** @import { Room } from "../../core/room.js" */

import { openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { field, form, hint, textInput } from "../controls.js";

/**
 * @param {Room} room
 * @param {string} [table]
 * @param {(guest: string) => void} [seated]
 */
export function openSeating(room, table, seated) {
  const name = textInput();
  const seat = async () => {
    const { guest = "" } = await room.send("seat_guest", { name: name.value, table });
    sheet.close();
    seated?.(guest);
  };
  const sheet = openSheet(
    { title: t("dealer.seat-guest") },
    form(t("dealer.seat"), seat, field(t("dealer.guest-name"), name), hint(t("dealer.seat-hint"))),
  );
  name.focus();
}
