/** Sending a question to the server, and following its progress. */

/** @import { Refused } from "../protocol.js" */

import { firstRole, recall, tokensOf } from "../core/storage.js";
import { ownRefusal, Refusal, request } from "../net/http.js";

/** The server reports progress several times a second, so this much silence means a lost connection. An upload gets longer. */
const [SILENCE, UPLOADING] = [10_000, 40_000];

/** `heard` is told the share that is done, or null while the run waits its turn. @typedef {{ signal: AbortSignal, heard?: (done: number | null) => void }} Following */

/** One way to read a file that leaves a doubt. @typedef {[option: string, value: string | boolean, spins: number | null]} Way */

/** A refusal that may come with `ways` to read the file instead. */
export class LabRefusal extends Refusal {
  /** @param {Refused & { ways?: Way[] }} refused @param {number} status */
  constructor(refused, status) {
    super(refused, status);
    this.ways = refused.ways ?? [];
  }
}

/** The server's key, in a form that a header can carry. */
function key() {
  return encodeURIComponent(recall("key", ""));
}

/** @param {string} path @param {object} [body] */
export function lookUp(path, body) {
  return request(`/web/lab/${path}`, { token: key(), body });
}

/** The path and token of the table that an address names, or null if this browser has no token for its room. @param {URLSearchParams} address */
export function tableOf(address) {
  const [room, table] = [address.get("room") ?? "", address.get("table") ?? ""];
  const token = tokensOf(room)[firstRole(tokensOf(room))];
  return token ? { room, token, path: `rooms/${encodeURIComponent(room)}/tables/${encodeURIComponent(table)}` } : null;
}

/** @param {object} question @param {Following} following @param {Blob} [file] */
export function ask(question, following, file = new Blob()) {
  return answerFrom("answers", key(), new Blob([JSON.stringify(question), "\n", file]), following);
}

/**
 * The path is under /web/lab, unless it starts with a slash.
 * @param {string} path @param {string} token @param {Blob | null} body @param {Following} following
 * @returns {Promise<any>}
 */
export async function answerFrom(path, token, body, { signal, heard }) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  let timer = setTimeout(hangUp, UPLOADING);
  signal.addEventListener("abort", hangUp, { signal: line.signal });
  if (signal.aborted) hangUp();
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(path.startsWith("/") ? path : `/web/lab/${path}`, {
      method: "POST",
      headers,
      body,
      signal: line.signal,
    });
    // A proxy refuses a large file with a page of its own, which is not JSON.
    if (response.status === 413 && !response.headers.get("Content-Type")?.includes("json"))
      throw ownRefusal("file_refused");
    if (!response.ok) throw new LabRefusal(await response.json(), response.status);
    let outcome;
    for await (const event of events(response)) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE);
      if ("done" in event) heard?.(event.done);
      else outcome = event;
    }
    if (outcome.refused) throw new LabRefusal(outcome.refused, 422);
    return outcome.answer;
  } catch (error) {
    throw error instanceof Refusal ? error : ownRefusal(signal.aborted ? "recalled" : "unreachable");
  } finally {
    clearTimeout(timer);
    hangUp();
  }
}

/** @param {Response} response */
async function* events(response) {
  const [reader, decoder] = [/** @type {ReadableStream} */ (response.body).getReader(), new TextDecoder()];
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const whole = (rest + decoder.decode(piece.value, { stream: true })).split("\n\n");
    rest = whole.pop() ?? "";
    for (const event of whole) yield JSON.parse(event.slice("data: ".length));
  }
}
