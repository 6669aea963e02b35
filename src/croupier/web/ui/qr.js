/** Links into a room, as QR codes and as text. */

/** @import { Network } from "../net/network.js" */
/** @import { Room } from "../net/room.js" */
/** @import { Invitation } from "../protocol.js" */

import { t } from "../core/text.js";
import { request } from "../net/http.js";
import { watchNetwork } from "../net/network.js";
import { button, hint, textInput } from "./controls.js";
import { h, svg } from "./dom.js";
import { complain, toast } from "./toast.js";

/**
 * `local` means that no other device can reach the `url`, and `public` that any can. `can_open` means that this browser
 * may let phones join. In `rows`, 1 is a dark module. The host is given the `addresses` that it may use.
 * An invitation's has its `short` code too, and the state of the `network`.
 * @typedef {{ url: string, local: boolean, public: boolean, can_open: boolean, rows: string[], addresses: string[],
 *   short?: string | null, network?: Network }} QrCode
 */

// The blank border that a scanner needs, in modules.
const QUIET = 4;

/**
 * @param {Room} room
 * @param {{ token: string, language?: string } | { invite?: string }} secret
 * @returns {Promise<QrCode>}
 */
export function qrCode(room, secret) {
  const fragment = `${new URLSearchParams({ room: room.id, ...secret })}`;
  return request(`/web/rooms/${room.id}/qr`, { token: room.token, body: { fragment } });
}

/**
 * Call `show` with the invitation's QR code now, and again whenever the host replaces it, its address changes, or
 * the first phone arrives.
 * @param {Room} room
 * @param {(code: QrCode) => void} show
 */
export async function followInvitation(room, show) {
  let shown = "";
  /** @type {Network | undefined} */
  let network;
  const update = async () => {
    const { invitations, address } = room.view.settings;
    const wanted = JSON.stringify([invitations, address, network]);
    if (wanted === shown || (shown === "failed" && room.commands.offline)) return;
    shown = wanted;
    try {
      /** @type {Invitation} */
      const { invite, code: short } = await room.request("/invitation");
      const code = await qrCode(room, invite ? { invite } : {});
      if (shown === wanted) show({ ...code, short, network });
    } catch (error) {
      shown = "failed";
      complain(error);
    }
  };
  await watchNetwork(room, (fresh) => {
    network = fresh;
    update();
  });
  room.on("change", update);
  return update();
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
 * A code to scan, with its link to copy. If no phone could open the link, it offers to let phones join.
 * @param {QrCode} code Its `rows` are empty if the link is too long to scan.
 * @returns {HTMLElement}
 */
export function shareable(code) {
  const link = textInput(code.url, { readonly: true, dir: "ltr", "aria-label": t("party.link") });
  const copy = () => {
    link.select();
    // The clipboard API is missing on plain HTTP.
    toast(t(document.execCommand("copy") ? "party.copied" : "party.copy-by-hand"));
  };
  const isScanned = code.rows.length > 0;
  const letPhonesJoin = async () => {
    const fragment = new URL(code.url).hash.slice(1);
    /** @type {QrCode} */
    const fresh = await request("/web/network", { body: { fragment: isScanned ? fragment : "" } });
    if (fresh.local) toast(t("party.no-network"), { refusal: true });
    else element.replaceWith(shareable(isScanned ? fresh : { ...fresh, url: fresh.url + fragment, rows: [] }));
  };
  const offer = code.network?.open
    ? h("p", { class: "fault" }, t("party.no-network"))
    : [
        button(t("party.let-phones-join"), letPhonesJoin, { class: "button primary" }),
        hint(t("party.let-phones-means")),
      ];
  const element = h(
    "div",
    { class: "shareable", "data-local": code.local },
    code.local && code.can_open && offer,
    isScanned && qrPicture(code),
    h("div", { class: "with-button" }, link, button(t("party.copy"), copy)),
    code.local && hint(t("party.local-only")),
  );
  return element;
}
