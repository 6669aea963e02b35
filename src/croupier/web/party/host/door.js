/** The door: the invitation, the lock, and the host's own way to a seat. */

/** @import { Room } from "../../core/room.js" */

import { fill, h } from "../../core/dom.js";
import { addressOf, go } from "../../core/route.js";
import { confirmed } from "../../core/sheet.js";
import { tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { button, hint, row } from "../controls.js";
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
  const replace = async () => {
    const question = { title: t("host.reinvite"), text: t("host.reinvite-warning"), action: t("host.reinvite") };
    if (await confirmed(question)) await room.send("invite");
  };
  const controls = following(room, h("div"), () => {
    const { locked } = room.view.settings;
    return [
      hint(t(locked ? "party.locked" : "host.door-hint")),
      row(
        button(t(locked ? "host.unlock" : "host.lock"), () => room.send("set_room", { locked: !locked }), {
          "data-key": "lock",
        }),
        button(t("host.reinvite"), replace),
        button(t(tokensOf(room.id).guest ? "host.to-seat" : "host.play"), () => go(invitation), {
          class: "button primary",
        }),
      ),
    ];
  });
  return [code, controls];
}
