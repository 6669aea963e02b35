/** Links that the host hands out: to the staff, and to a guest's new phone. */

/** @import { Room } from "../../net/room.js" */
/** @import { LinkView } from "../../protocol.js" */

import { t } from "../../core/text.js";
import { button, commandButton, field, hint, row } from "../../ui/controls.js";
import { fill, h, set } from "../../ui/dom.js";
import { languageSelect } from "../../ui/languages.js";
import { qrCode, shareable } from "../../ui/qr.js";
import { rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";
import { complain } from "../../ui/toast.js";

/** @param {Room} room */
export function links(room) {
  /** @param {LinkView} link */
  const entry = (link) => {
    const options = {
      warning: t("host.revoke-warning"),
      attributes: { "aria-label": `${t("host.revoke")}: ${linkName(link)}` },
    };
    const revoke = commandButton(room, t("host.revoke"), { type: "revoke_link", link: link.id }, options);
    return h("li", {}, h("span", { class: "grow" }, linkName(link)), revoke);
  };
  const adding = /** @type {const} */ (["television", "dealer", "cashier"]).map((role) =>
    button(t(`host.add.${role}`), () => issueLink(room, role), room.commands.control({ type: "issue_link", role })),
  );
  return [
    rendered(room, () => h("ul", { class: "items" }, room.view.settings.links.map(entry))),
    row(adding),
    languageSwitch(room),
  ];
}

/** The language of the televisions that are on. Until the host switches it, each has that of its link. @param {Room} room */
function languageSwitch(room) {
  /** @param {Event} event */
  const onchange = ({ target }) =>
    room.send({ type: "set_room", language: /** @type {HTMLSelectElement} */ (target).value }).catch((error) => {
      complain(error);
      room.emit("change");
    });
  return rendered(room, () => {
    const { links, language = "" } = room.view.settings;
    const menu = set(languageSelect(language), { onchange });
    if (!language) menu.prepend(h("option", { value: "", selected: true, disabled: true }, "…"));
    const hidden = !links.some(({ role }) => role === "television");
    return h("div", { class: "part", hidden }, field(t("host.television-language"), menu));
  });
}

/**
 * Make a link and show it. The server keeps only its hash, so it cannot be shown a second time.
 * @param {Room} room
 * @param {"dealer" | "cashier" | "television" | "guest"} role
 * @param {string} [guest]
 */
export async function issueLink(room, role, guest) {
  const { token = "", link = "" } = await room.send({ type: "issue_link", role, guest });
  const languages = role === "television" && languageSelect();
  const shown = h("div");
  async function showLink() {
    const code = await qrCode(room, languages ? { token, language: languages.value } : { token });
    const here = h(
      "a",
      { class: "button primary", href: new URL(code.url).hash, target: "_blank" },
      t("host.open-here"),
    );
    fill(shown, shareable(code), role !== "guest" && row(here));
  }
  await showLink();
  if (languages) languages.addEventListener("change", () => showLink().catch(complain));
  openSheet(
    { title: room.guest(guest)?.label ?? linkName({ id: link, role }) },
    hint(t(`host.link.${role}`)),
    languages && field(t("language.title"), languages),
    shown,
  );
}

/** @param {LinkView} link */
function linkName({ id, role }) {
  return t(`host.link-name.${role}`, { number: id.replace(/\D/g, "") });
}
