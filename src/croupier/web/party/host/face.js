/** Setting the event's name, purse, logo and lines, and sending a message to all. */

/** @import { Room } from "../../net/room.js" */

import { LOGO_BYTES, LOGO_PIXELS } from "../../constants.js";
import { t } from "../../core/text.js";
import { ownRefusal } from "../../net/http.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { commandButton, field, hint, openForm, part, row, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { complain } from "../../ui/toast.js";
import { dataAddress, logo } from "../face.js";
import { roomName } from "../naming.js";

/** The largest file that is tried as a logo. */
const FILE_BYTES = 20_000_000;

/** @param {Room} room */
export function openSettings(room) {
  const { opening_purse, lines } = room.view.settings;
  const name = textInput(roomName(room.view));
  const purse = amountInput(opening_purse);
  const turns = h("textarea", { rows: 3, dir: "auto" }, lines.join("\n"));
  const submit = () =>
    room.send({
      type: "set_room",
      name: name.value === name.defaultValue ? null : name.value,
      opening_purse: amountOf(purse),
      lines: turns.value.split("\n"),
    });
  const sheet = openForm(
    {
      title: t("host.settings"),
      action: t("party.save"),
      submit,
      control: room.commands.control({ type: "set_room" }),
    },
    field(t("host.room-name"), name),
    h("div", {}, field(t("host.purse"), purse), hint(t("host.purse-hint"))),
    h("div", {}, field(t("face.lines"), turns), hint(t("face.lines-hint"))),
  );
  sheet.body.append(logoPart(room));
}

/** @param {Room} room */
function logoPart(room) {
  const choose = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await room.send({ type: "set_logo", image: await shrunk(file) });
  };
  const picker = h("input", {
    type: "file",
    class: "unseen",
    accept: "image/*",
    onchange: () => choose().catch(complain),
  });
  const remove = rendered(room, () =>
    commandButton(
      room,
      t("face.remove-logo"),
      { type: "set_logo" },
      { attributes: { hidden: !room.view.settings.logo } },
    ),
  );
  const chooser = h("label", { class: "button logo-picker" }, t("face.choose-logo"), picker);
  return part(t("face.logo"), row(logo(room), chooser, remove));
}

/** Convert any picture that the browser can show to a PNG within the server's limit, in base64. @param {File} file */
async function shrunk(file) {
  if (file.size > FILE_BYTES) throw ownRefusal("bad_logo");
  const picture = h("img", { src: await dataAddress(file) });
  await picture.decode().catch(() => Promise.reject(ownRefusal("bad_logo")));
  for (let scale = Math.min(LOGO_PIXELS / Math.max(picture.width, picture.height), 1); ; scale *= 0.85) {
    const [width, height] = [picture.width, picture.height].map((side) => Math.max(Math.floor(side * scale), 1));
    const canvas = h("canvas", { width, height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
    const [, image] = canvas.toDataURL("image/png").split(",");
    if (atob(image).length <= LOGO_BYTES) return image;
  }
}

/** @param {Room} room */
export function openMessage(room) {
  const text = textInput();
  const submit = () => room.send({ type: "announce", text: text.value });
  const control = room.commands.control({ type: "announce" });
  openForm({ title: t("face.message"), action: t("face.send"), submit, control }, field(t("face.message-text"), text));
  text.focus();
}
