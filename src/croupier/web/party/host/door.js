/** The door: the invitation, the lock, and the host's own way to a seat. */

/** @import { Room } from "../../core/room.js" */

import { button, hint, row, warningButton } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { addressOf, go } from "../../core/route.js";
import { tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { toast } from "../../core/toast.js";
import { following } from "../following.js";
import { followInvitation, shareable } from "../qr.js";

/** @param {Room} room */
export function door(room) {
  const code = h("div", { class: "invitation" });
  let invitation = addressOf(room.id);
  followInvitation(room, (fresh) => {
    invitation = new URL(fresh.url).hash;
    fill(code, shareable(fresh));
  });
  const sit = () =>
    room.view.settings.locked && !tokensOf(room.id).guest ? toast(t("host.unlock-first")) : go(invitation);
  const controls = following(room, h("div"), () => {
    const { locked } = room.view.settings;
    const turnKey = () => room.send("set_room", { locked: !locked });
    const seat = t(tokensOf(room.id).guest ? "host.to-seat" : "host.play");
    return [
      hint(t(locked ? "party.locked" : "host.door-hint")),
      row(
        button(t(locked ? "host.unlock" : "host.lock"), turnKey, { "data-key": "lock" }),
        warningButton(t("host.reinvite"), t("host.reinvite-warning"), () => room.send("invite")),
        button(seat, sit, { class: "button primary" }),
      ),
    ];
  });
  return [code, controls];
}
