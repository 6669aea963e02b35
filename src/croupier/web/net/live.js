/** What changes while a screen is shown: a room, or a seat in it. */

/** @template {{ change: unknown }} Events */
export class Live {
  #events = new EventTarget();
  #closing = new AbortController();
  /** Aborted when it is closed: hang timers and listeners on it. */
  signal = this.#closing.signal;

  /**
   * Listen until it is closed, or until the function that is returned is called.
   * @template {keyof Events & string} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    /** @param {Event} event */
    const heard = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, heard, { signal: this.signal });
    return () => this.#events.removeEventListener(name, heard);
  }

  /**
   * React to news, with what is not drawing: a sound, a word to a screen reader, a request.
   * @template Value
   * @param {() => Value} read It is compared as JSON.
   * @param {(value: Value) => void} react
   */
  when(read, react) {
    let before = JSON.stringify([read()]);
    return this.on("change", () => {
      const value = read();
      const now = JSON.stringify([value]);
      if (now === before) return;
      before = now;
      react(value);
    });
  }

  /** @template {keyof Events & string} Name @param {Name} name @param {Events[Name]} [detail] */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  close() {
    this.#closing.abort();
  }
}
