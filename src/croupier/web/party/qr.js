/** Links into a room, as QR codes and as text. */

/** @import { Room } from "../core/room.js" */
/** @import { Invitation, QrCode } from "../protocol.js" */

import { h, svg } from "../core/dom.js";
import { t } from "../core/text.js";
import { complain, toast } from "../core/toast.js";
import { button, hint, textInput } from "./controls.js";

// The blank border that a scanner needs, in modules.
const QUIET = 4;

/**
 * @param {Room} room
 * @param {{ token: string } | { invite?: string }} secret
 * @returns {Promise<QrCode>}
 */
export function qrCode(room, secret) {
  return room.request("/qr", { fragment: `${new URLSearchParams({ room: room.id, ...secret })}` });
}

/**
 * Hand over the invitation's code now, and again whenever the host replaces it.
 * @param {Room} room
 * @param {(code: QrCode) => void} show
 */
export function followInvitation(room, show) {
  let shown = -1;
  const update = async () => {
    const { invitation } = room.view.settings;
    if (invitation === shown) return;
    shown = invitation;
    try {
      /** @type {Invitation} */
      const { invite } = await room.request("/invitation");
      const code = await qrCode(room, invite ? { invite } : {});
      if (shown === invitation) show(code);
    } catch (error) {
      shown = -1;
      complain(error);
    }
  };
  room.on("change", update);
  return update();
}

/** In a fixed-width face, where its two hyphens do not run together into a dash. */
export function lanCommand() {
  return h("code", { class: "lan-command" }, "croupier serve --lan");
}

/** @param {QrCode} code */
export function qrPicture({ rows }) {
  const side = rows.length + 2 * QUIET;
  const runs = rows.flatMap((line, y) =>
    [...line.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return svg(
    "svg",
    { class: "qr", viewBox: `${-QUIET} ${-QUIET} ${side} ${side}`, role: "img", "aria-label": t("party.qr") },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * A code to scan, with its link to copy.
 * @param {QrCode} code
 */
export function shareable(code) {
  const link = textInput(code.url, { readonly: true, dir: "ltr", "aria-label": t("party.link") });
  const copy = () => {
    link.select();
    // The clipboard API is missing on plain HTTP.
    toast(t(document.execCommand("copy") ? "party.copied" : "party.copy-by-hand"));
  };
  return h(
    "div",
    { class: "shareable" },
    qrPicture(code),
    h("div", { class: "with-button" }, link, button(t("party.copy"), copy)),
    code.local && hint(t("party.local-only"), " ", lanCommand()),
  );
}
