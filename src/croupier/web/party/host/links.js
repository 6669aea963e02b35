/** Links that the host hands out: to a dealer, to a television, and to a guest's new phone. */

/** @import { Room } from "../../core/room.js" */
/** @import { LinkView } from "../../protocol.js" */

import { button, hint, row } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { confirmed, openSheet } from "../../core/sheet.js";
import { t } from "../../core/text.js";
import { following } from "../following.js";
import { qrCode, shareable } from "../qr.js";

/** @param {Room} room */
export function links(room) {
  const list = following(room, h("ul", { class: "items" }), () =>
    room.view.settings.links.map((link) => {
      const name = linkName(link);
      const revoke = async () => {
        if (await confirmed({ title: name, text: t("host.revoke-warning"), action: t("host.revoke") }))
          await room.send("revoke_link", { link: link.id });
      };
      const control = button(t("host.revoke"), revoke, { "aria-label": `${t("host.revoke")}: ${name}` });
      return h("li", {}, h("span", { class: "grow" }, name), control);
    }),
  );
  const roles = /** @type {const} */ (["television", "dealer"]);
  return [list, row(roles.map((role) => button(t(`host.add.${role}`), () => issueLink(room, role))))];
}

/**
 * Make a link and show it. The server keeps only its hash, so it cannot be shown a second time.
 * @param {Room} room
 * @param {"dealer" | "television" | "guest"} role
 * @param {string} [guest]
 */
export async function issueLink(room, role, guest) {
  const { token = "", link = "" } = await room.send("issue_link", { role, guest });
  const code = await qrCode(room, { token });
  const here = h("a", { class: "button primary", href: new URL(code.url).hash, target: "_blank" }, t("host.open-here"));
  openSheet(
    { title: room.guest(guest)?.label ?? linkName({ id: link, role }) },
    hint(t(`host.link.${role}`)),
    shareable(code),
    role !== "guest" && row(here),
  );
}

/** @param {LinkView} link */
function linkName({ id, role }) {
  return t(`host.link-name.${role}`, { number: id.replace(/\D/g, "") });
}
