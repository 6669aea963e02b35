/** The error that is thrown when the server, or the page itself, declines to do something. */

/** @import { Refused } from "../protocol.js" */

/** A refusal with a code and raw values. `refusalText` in `remarks.js` puts it into words. */
export class Refusal extends Error {
  /**
   * @param {Refused} refused
   * @param {number} status The HTTP status, or 0 if the refusal did not come from the server.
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

/** A refusal that the page makes without asking the server, such as "offline". @param {string} code @param {Record<string, unknown>} [details] */
export function ownRefusal(code, details = {}) {
  return new Refusal({ code, message: code, details }, 0);
}
