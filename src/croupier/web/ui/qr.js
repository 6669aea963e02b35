/** Links into a room, as QR codes and as text. */

/** @import { Room } from "../net/room.js" */
/** @import { Invitation } from "../protocol.js" */

import { t } from "../core/text.js";
import { request } from "../net/http.js";
import { button, hint, textInput } from "./controls.js";
import { h, svg } from "./dom.js";
import { complain, toast } from "./toast.js";

/**
 * `local` means that no other device can reach the `url`. In `rows`, 1 is a dark module.
 * The host is given the `addresses` that it may use. An invitation's has its `short` code too.
 * @typedef {{ url: string, local: boolean, rows: string[], addresses: string[], short?: string | null }} QrCode
 */

// The blank border that a scanner needs, in modules.
const QUIET = 4;

/**
 * @param {Room} room
 * @param {{ token: string } | { invite?: string }} secret
 * @returns {Promise<QrCode>}
 */
export function qrCode(room, secret) {
  const fragment = `${new URLSearchParams({ room: room.id, ...secret })}`;
  return request(`/web/rooms/${room.id}/qr`, { token: room.token, body: { fragment } });
}

/**
 * Call `show` with the invitation's QR code now, and again whenever the host replaces it or picks another address.
 * @param {Room} room
 * @param {(code: QrCode) => void} show
 */
export function followInvitation(room, show) {
  let shown = "";
  const update = async () => {
    const { invitations, address } = room.view.settings;
    const wanted = `${invitations} ${address}`;
    if (wanted === shown || (shown === "failed" && room.commands.offline)) return;
    shown = wanted;
    try {
      /** @type {Invitation} */
      const { invite, code: short } = await room.request("/invitation");
      const code = await qrCode(room, invite ? { invite } : {});
      if (shown === wanted) show({ ...code, short });
    } catch (error) {
      shown = "failed";
      complain(error);
    }
  };
  room.on("change", update);
  return update();
}

/** The command for serving a network, in a monospaced font so that its two hyphens do not look like a dash. */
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
