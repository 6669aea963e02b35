/** Requests to the server, and its refusals. */

/** @import { Refused } from "../protocol.js" */

const PAUSES = [300, 1000, 2500];

export class Refusal extends Error {
  /**
   * @param {Refused} refused
   * @param {number} status As in HTTP, or 0 if the server could not be reached.
   */
  constructor({ code, message, details, said }, status) {
    super(message);
    this.code = code;
    /** @type {Record<string, any>} */
    this.details = details ?? {};
    this.said = said ?? { code: `refusal.${code}`, details: this.details, text: message };
    this.status = status;
  }
}

/** One that the page makes itself. @param {string} code */
export function ownRefusal(code) {
  return new Refusal({ code, message: code, details: {} }, 0);
}

/** A secret of 128 bits. Unlike `randomUUID`, this works on plain HTTP. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} status */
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
 * The server's response, or a thrown Refusal. Passing failures are tried again, which the body's `id` makes safe.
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
