/** A question to the server that follows the table: asked again when it changes, and never twice at once. */

/** @import { Seat } from "../player/seat.js" */

import { complain } from "../core/toast.js";

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @param {() => string | null} path Under the table's own; null while there is nothing to ask. A fragment only marks a change.
 * @param {(answer: any) => void} show It gets null while there is nothing to ask.
 */
export function inquire(seat, signal, path, show) {
  /** @type {string | null | undefined} */
  let asked;
  let waiting = false;
  const over = () => signal.aborted || seat.signal.aborted;

  async function ask() {
    const wanted = path();
    if (waiting || wanted === asked || over()) return;
    asked = wanted;
    if (wanted === null) return show(null);
    waiting = true;
    const answer = await seat.room.request(`/tables/${encodeURIComponent(seat.table.id)}/${wanted}`).catch((error) => {
      if (!over()) complain(error);
      return null;
    });
    waiting = false;
    if (!over() && path() === wanted) show(answer);
    ask();
  }

  signal.addEventListener("abort", seat.on("change", ask));
  ask();
}
