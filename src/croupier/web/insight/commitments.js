/** Notes each round's commitment while bets are open, and holds the result to it. */

/** @import { Room } from "../net/room.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Note, Verdict } from "./notes.js" */

import { commitmentOf, pocketOf } from "./draw.js";
import { forget, isFault, keep, noteOf } from "./notes.js";
import { standing, total } from "./slips.js";

/** @param {Seat} seat @param {() => void} alarm */
export function checkCommitments(seat, alarm) {
  if (seat.table.pace === "live") return;
  const wheel = seat.house.pockets.map(({ pocket }) => pocket);
  const thisRound = () => {
    const { restores } = seat.room.view.settings;
    return { room: seat.room.id, table: seat.table.id, round: seat.table.round, ...(restores ? { restores } : {}) };
  };
  let staked = total(standing(seat)) > 0;
  seat.on("change", () => {
    staked = total(standing(seat)) > 0;
  });
  const shown = () => {
    const { round, commitment, result } = seat.table;
    return { round, commitment: commitment ?? "", paid: result?.round === round ? result.pocket : undefined };
  };
  /** @param {ReturnType<typeof shown>} round */
  const check = ({ commitment, paid }) => {
    const early = seat.open && !staked;
    let note = noteOf(thisRound()) ?? keep({ ...thisRound(), commitment, early, verdict: "awaited", wheel });
    if (note.verdict !== "awaited") return;
    if (commitment !== note.commitment) note = keep({ ...note, verdict: "swapped" });
    else if (paid !== undefined) note = judge(note, seat.table.draw?.seed ?? "", paid);
    if (isFault(note)) alarm();
  };
  seat.when(shown, check);
  check(shown());
  // A round that the guest leaves with nothing in it has not been missed.
  seat.signal.addEventListener("abort", () => {
    if (!staked && noteOf(thisRound())?.verdict === "awaited") forget(thisRound());
  });
}

/**
 * Rounds that ended while the page was away have their seeds in the record. One whose table closed first has none.
 * @param {Room} room @param {Note[]} missed
 */
export async function judgeFromRecord(room, missed) {
  const record = await (await room.respond("/record")).text();
  const lines = (record.match(/^\{"type":"(?:closed|result)".*/gm) ?? []).map((line) => JSON.parse(line));
  for (const note of missed) {
    const [closed, result] = lines.filter(({ table, round }) => table === note.table && round === note.round);
    if (result) judge(note, closed.draw?.seed ?? "", result.pocket);
    else if (!closed && !room.table(note.table)) forget(note);
  }
}

/** @param {Note} note Of an awaited round. @param {string} seed @param {string} pocket The number that was paid. */
function judge({ wheel = [], ...note }, seed, pocket) {
  /** @type {Verdict} */
  let verdict = note.early ? "holds" : "late";
  if (commitmentOf(seed) !== note.commitment) verdict = "wrong-seed";
  else if (pocketOf(seed, wheel) !== pocket) verdict = "wrong-number";
  return keep({ ...note, seed, pocket, verdict });
}
