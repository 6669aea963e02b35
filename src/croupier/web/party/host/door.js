/** The desk's card for the invitation, with the lock and a button for the host to take a seat. */

/** @import { Room } from "../../net/room.js" */
/** @import { QrCode } from "../../ui/qr.js" */

import { addressOf, go } from "../../core/route.js";
import { tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { button, commandButton, field, hint, row, select } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";
import { followInvitation, shareable } from "../../ui/qr.js";
import { rendered } from "../../ui/render.js";
import { complain, toast } from "../../ui/toast.js";
import { phoneCheck } from "./phone-check.js";

/** @param {Room} room */
export function door(room) {
  const code = h("div", { class: "invitation" });
  const check = phoneCheck();
  let invitation = addressOf(room.id);
  /** @type {QrCode | undefined} */
  let shown;
  followInvitation(room, (fresh) => {
    shown = fresh;
    invitation = new URL(fresh.url).hash;
    fill(code, shareable(fresh));
    check.show(fresh);
    room.emit("change");
  });
  const sit = () =>
    room.view.settings.locked && !tokensOf(room.id).guest ? toast(t("host.unlock-first")) : go(invitation);
  const controls = rendered(room, () => {
    const { locked } = room.view.settings;
    return h(
      "div",
      {},
      h("div", {}, shown && addressPicker(room, shown)),
      hint(t(locked ? "party.locked" : "host.door-hint")),
      !locked && shown?.short && hint(t("code.on-desk"), " ", h("code", { class: "invitation-code" }, shown.short)),
      row(
        commandButton(
          room,
          t(locked ? "host.unlock" : "host.lock"),
          { type: "set_room", locked: !locked },
          { attributes: { "data-key": "lock" } },
        ),
        commandButton(room, t("host.reinvite"), { type: "invite" }, { warning: t("host.reinvite-warning") }),
        tokensOf(room.id).guest
          ? button(t("host.to-seat"), sit, { class: "button primary" })
          : button(t("host.play"), sit),
      ),
    );
  });
  const afar = h(
    "details",
    { class: "more" },
    h("summary", {}, t("host.afar")),
    hint(t("host.afar-how")),
    hint(t("host.afar-more")),
  );
  return [code, check.element, controls, afar];
}

/** A list of the machine's addresses, since on several networks the server may have guessed the wrong one. @param {Room} room @param {QrCode} code */
function addressPicker(room, { url, addresses }) {
  const used = new URL(url).hostname;
  if (addresses.length < 2 || !addresses.includes(used)) return null;
  /** @param {Event} event */
  const onchange = ({ target }) =>
    room.send({ type: "set_room", address: /** @type {HTMLSelectElement} */ (target).value }).catch(complain);
  const list = select(
    addresses.map((address) => [address, address]),
    used,
  );
  return field(t("host.address"), set(list, { onchange }));
}
