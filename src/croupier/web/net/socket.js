/** The WebSocket to a room. */

/** @import { AnswerFrame, Change, Command, CrowdFrame, Pong, RefusalFrame, RoomView } from "../protocol.js" */

import { ownRefusal, Refusal, worthRepeating } from "./http.js";

const VERSION = 2;
const HEARTBEAT = 4000;
const LONGEST_PAUSE = 4000;

/** @typedef {"connecting" | "live" | "lost" | "ended"} Status */
/**
 * @typedef {object} Listener
 * @property {(frame: RoomView | Change | CrowdFrame | Pong) => void} receive
 * @property {(status: Status, reason?: Refusal) => void} report
 */

/** A WebSocket that reconnects with exponential backoff, and then resends the commands that had no answer. */
export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { frame: string, resolve: (answer: AnswerFrame) => void, reject: (why: Refusal) => void }>} */
  #unanswered = new Map();
  #live = false;
  #seq = 0;
  #failures = 0;
  #silentBeats = 0;
  #retry = 0;
  #closed = new AbortController();
  #heart = setInterval(() => this.#beat(), HEARTBEAT);
  #room;
  #token;
  #listener;

  /**
   * @param {string} room
   * @param {string} token
   * @param {Listener} listener
   */
  constructor(room, token, listener) {
    this.#room = room;
    this.#token = token;
    this.#listener = listener;
    const { signal } = this.#closed;
    const wake = () => (this.#socket ? this.#ping() : this.#connect());
    addEventListener("online", wake, { signal });
    // Reconnect even so, because a server on this same machine can be reached with no network.
    addEventListener("offline", () => this.#socket && this.#reconnect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    this.#connect();
  }

  get live() {
    return this.#live;
  }

  get closed() {
    return this.#closed.signal.aborted;
  }

  /**
   * @param {Command} command
   * @returns {Promise<AnswerFrame>}
   */
  send(command) {
    const frame = JSON.stringify(command);
    return new Promise((resolve, reject) => {
      this.#unanswered.set(command.id, { frame, resolve, reject });
      this.#socket?.send(frame);
    });
  }

  /** Give up on a command. The socket is replaced too, since the command may still be in its send buffer. @param {string} id */
  recall(id) {
    this.#unanswered.get(id)?.reject(ownRefusal("recalled"));
    if (this.#unanswered.delete(id) && this.#socket) this.#reconnect();
  }

  close() {
    this.#closed.abort();
    clearInterval(this.#heart);
    this.#hangUp();
  }

  #connect() {
    clearTimeout(this.#retry);
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/api/rooms/${encodeURIComponent(this.#room)}/live`);
    socket.onopen = () => socket.send(JSON.stringify({ token: this.#token, version: VERSION, feed: "seat" }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#reconnect();
    this.#socket = socket;
    this.#silentBeats = 0;
  }

  /** @param {RoomView | Change | CrowdFrame | Pong | AnswerFrame | RefusalFrame} frame */
  #receive(frame) {
    this.#silentBeats = 0;
    if (frame.type === "answer") {
      this.#unanswered.get(frame.id)?.resolve(frame);
      this.#unanswered.delete(frame.id);
      this.#failures = 0;
    } else if (frame.type === "refusal") this.#refused(frame);
    else if (frame.type === "crowd") this.#listener.receive(frame);
    else if (frame.type === "change" && frame.after > this.#seq) this.#reconnect();
    else if (frame.type !== "change" || frame.seq > this.#seq) {
      if (frame.type !== "pong") this.#seq = frame.seq;
      this.#listener.receive(frame);
      if (!this.#live) this.#resume();
    }
  }

  #resume() {
    this.#live = true;
    if (!this.#unanswered.size) this.#failures = 0;
    for (const { frame } of this.#unanswered.values()) this.#socket?.send(frame);
    this.#listener.report("live");
  }

  /** @param {RefusalFrame} frame */
  #refused(frame) {
    const refusal = new Refusal(frame, frame.status);
    // A fresh connection sends the unanswered commands again in their order.
    if (worthRepeating(frame.status)) this.#reconnect();
    else if (frame.id !== null) {
      this.#unanswered.get(frame.id)?.reject(refusal);
      this.#unanswered.delete(frame.id);
    } else if (frame.status === 401 || !this.#live) {
      this.close();
      for (const { reject } of this.#unanswered.values()) reject(refusal);
      this.#listener.report("ended", refusal);
    }
  }

  /** A phone that changes network keeps a socket that looks open, so silence counts as a lost connection. */
  #beat() {
    if (!this.#socket) return;
    if (++this.#silentBeats > 2) this.#reconnect();
    else this.#ping();
  }

  #ping() {
    if (this.#live) this.#socket?.send('{"type":"ping"}');
  }

  #reconnect() {
    this.#hangUp();
    // The jitter keeps a room full of phones from coming back at one instant.
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_PAUSE) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), pause);
    this.#listener.report("lost");
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#live = false;
  }
}
