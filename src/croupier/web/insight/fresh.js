/** A question to the server that follows the table: asked again when it changes, and never twice at once. */

/** @import { Seat } from "../net/seat.js" */

import { complain } from "../ui/toast.js";

/** @typedef {{ path: string, asOf?: string }} Question The path is under the table's own. A new `asOf` asks it again. */

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @param {() => Question | null} question It gives null while there is nothing to ask.
 * @param {(answer: any) => void} show It then gets null, as it does when the question is refused.
 */
export function keepFresh(seat, signal, question, show) {
  const table = `/tables/${encodeURIComponent(seat.table.id)}`;
  const over = () => signal.aborted || seat.signal.aborted;
  let asked = "";
  let waiting = false;
  const changed = () => JSON.stringify(question()) !== asked;

  async function ask() {
    if (waiting || over() || !changed()) return;
    const wanted = question();
    asked = JSON.stringify(wanted);
    if (!wanted) return show(null);
    waiting = true;
    const answer = await seat.room.request(`${table}/${wanted.path}`).catch((error) => {
      if (!over()) complain(error);
      return null;
    });
    waiting = false;
    if (changed()) ask();
    else if (!over()) show(answer);
  }

  signal.addEventListener("abort", seat.on("change", ask));
  ask();
}
