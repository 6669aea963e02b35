/** The base class of things that change while a screen is shown, such as a room or a seat. */

/**
 * An event emitter that can be closed, which removes all of its listeners.
 * @template {{ change: unknown }} Events
 */
export class Live {
  #events = new EventTarget();
  #closing = new AbortController();
  /** Aborted on closing. Use it to clean up timers and other listeners. */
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
   * Call `react` whenever a value changes. This is for side effects, such as sounds and requests, and not for rendering.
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
