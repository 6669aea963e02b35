/** Links to a question: sharing one, and the drawn systems and own houses that one carries. */

/** @import { HouseDraft } from "../protocol.js" */

import { LONGEST_SCANNED } from "../constants.js";
import { t } from "../core/text.js";
import { ownRefusal, request } from "../net/http.js";
import { hint } from "../ui/controls.js";
import { shareable } from "../ui/qr.js";
import { openSheet } from "../ui/sheet.js";
import { lookUp, tableOf } from "./requests.js";

/** @param {URLSearchParams} address */
export async function shareLink(address) {
  const fragment = String(address);
  const isScanned = fragment.length <= LONGEST_SCANNED;
  const code = await lookUp("link", { fragment: isScanned ? fragment : "" });
  const link = shareable(isScanned ? code : { ...code, url: code.url + fragment, rows: [] });
  openSheet({ title: t("lab.share") }, hint(t("lab.share-means")), link);
}

/** JSON in base64url, which messengers do not break. @param {unknown} keys */
export function packed(keys) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(keys)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @returns {object} */
export function unpacked(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    return { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw ownRefusal("broken_link");
  }
}

/**
 * The house whose `rules` an address holds, or else that of its table, or else the name that it gives.
 * @param {URLSearchParams} address @returns {Promise<HouseDraft | string | null>}
 */
export async function houseOf(address) {
  const [rules, table] = [address.get("rules"), tableOf(address)];
  if (rules) return lookUp("house", unpacked(rules));
  if (!table) return address.get("house");
  const house = await request(`/web/lab/${table.path}/house`, table);
  return typeof house === "string" ? house : lookUp("house", house);
}
