/** HTTP requests to the server. They retry after a temporary failure, and throw a `Refusal` after any other. */

import { ownRefusal, Refusal } from "../core/refusal.js";

export { ownRefusal, Refusal };

/** Milliseconds to wait before each retry. */
const PAUSES = [300, 1000, 2500];

/** A random id of 128 bits, in hexadecimal. Unlike `crypto.randomUUID`, this works on plain HTTP. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether a failure with this status is temporary. @param {number} status */
export function worthRepeating(status) {
  return status === 0 || status === 429 || status >= 500;
}

/** @typedef {{ token?: string, body?: object }} Sending A `Blob` is sent as it is, and any other body as JSON. */

/**
 * GET, or POST if there is a `body`, and read the JSON that comes back.
 * @param {string} path
 * @param {Sending} [sending]
 * @returns {Promise<any>}
 */
export async function request(path, sending) {
  return (await respond(path, sending)).json();
}

/**
 * Send a request and return the response. Retrying a POST is safe, because its body has an `id` (an idempotency key).
 * @param {string} path
 * @param {Sending} [sending]
 */
export async function respond(path, { token, body } = {}) {
  const headers = {
    ...(token ? { Authorization: `Bearer ${token}` } : {}),
    ...(body ? { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" } : {}),
  };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  for (let tries = 0; ; tries++) {
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: sent }).catch(() => null);
    if (response?.ok) return response;
    const status = response?.status ?? 0;
    if (!worthRepeating(status) || tries === PAUSES.length) {
      const refused = await response?.json().catch(() => null);
      throw new Refusal(refused?.code ? refused : { code: "unreachable", message: "", details: {} }, status);
    }
    await new Promise((done) => setTimeout(done, PAUSES[tries]));
  }
}
