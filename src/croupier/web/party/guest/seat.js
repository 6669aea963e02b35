/** A guest's own seat: its name, and taking it to another browser. */

/** @import { Room } from "../../net/room.js" */

import { remember, tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { button, field, hint, openForm, part, row, textInput } from "../../ui/controls.js";
import { qrCode, shareable } from "../../ui/qr.js";
import { openSheet } from "../../ui/sheet.js";

/** A player who opened the room holds the host's token too, and so may change their own name. @param {Room} room */
export function ownSeat(room) {
  const { host } = tokensOf(room.id);
  const carry = async () => {
    const code = await qrCode(room, { token: room.token });
    openSheet({ title: t("seat.carry") }, hint(t("seat.carry-means")), shareable(code));
  };
  const rename = () => openRename(room, room.view.you.guest ?? "", host);
  return part(t("seat.title"), row(button(t("seat.carry"), carry), host && button(t("seat.rename"), rename)));
}

/** @param {Room} room @param {string} guest @param {string} [token] The host's, on a guest's own screen. */
export function openRename(room, guest, token) {
  const name = textInput(room.guest(guest)?.name);
  const kind = /** @type {const} */ ({ type: "rename", guest });
  const submit = async () => {
    await room.send({ ...kind, name: name.value }, { token });
    if (token) remember("name", name.value);
  };
  const control = room.commands.control(kind);
  openForm({ title: t("seat.rename"), action: t("party.save"), submit, control }, field(t("seat.name"), name));
  name.select();
}
