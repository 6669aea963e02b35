/** Seating a guest who has no phone. */

/** @import { Room } from "../../net/room.js" */

import { t } from "../../core/text.js";
import { field, hint, openForm, textInput } from "../../ui/controls.js";

/**
 * @param {Room} room
 * @param {string} [table]
 * @param {(guest: string) => void} [seated]
 */
export function openSeating(room, table, seated) {
  const name = textInput();
  const kind = /** @type {const} */ ({ type: "seat_guest", table });
  const submit = async () => {
    const { guest = "" } = await room.send({ ...kind, name: name.value });
    seated?.(guest);
  };
  openForm(
    { title: t("dealer.seat-guest"), action: t("dealer.seat"), submit, control: room.commands.control(kind) },
    field(t("dealer.guest-name"), name),
    hint(t("dealer.seat-hint")),
  );
  name.focus();
}
