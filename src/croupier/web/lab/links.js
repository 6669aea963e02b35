/** What a link says of a question that is too large for a name: a drawn system, or a host's own house. */

/** @import { HouseDraft } from "../protocol.js" */

import { ownRefusal, request } from "../core/http.js";
import { lookUp, tableOf } from "./requests.js";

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
