/** Notes each round's commitment while bets are open, and holds the result to it. */

/** @import { LuckyNumberView } from "../protocol.js" */
/** @import { Room } from "../net/room.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Note, Verdict } from "./notes.js" */

import { commitmentOf, luckyOf, pocketOf } from "./draw.js";
import { forget, isFault, keep, noteOf } from "./notes.js";
import { standing, total } from "./slips.js";

/** @param {Seat} seat @param {() => void} alarm */
export function checkCommitments(seat, alarm) {
  const [live, { lucky }] = [seat.table.pace === "live", seat.house];
  if (live && !lucky) return;
  /** @type {Pick<Note, "lucky" | "covers">} */
  const luck = lucky ? { lucky, covers: live ? "only-lucky" : "also-lucky" } : {};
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
    let note = noteOf(thisRound()) ?? keep({ ...thisRound(), commitment, early, verdict: "awaited", wheel, ...luck });
    if (note.verdict !== "awaited") return;
    // A real wheel gets a new seed after a no-spin, a reopening or a correction. Stakes that stay make it `late`.
    if (live && commitment !== note.commitment) note = keep({ ...note, commitment, early });
    const { seed = "", numbers = [] } = { ...seat.table.lucky, ...seat.table.draw };
    if (commitment !== note.commitment) note = keep({ ...note, verdict: "swapped" });
    else if (paid !== undefined) note = judge(note, seed, paid, numbers);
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
  const lines = (record.match(/^\{"type":"(?:closed|lucky_drawn|result)".*/gm) ?? []).map((line) => JSON.parse(line));
  for (const note of missed) {
    const own = lines.filter(({ table, round }) => table === note.table && round === note.round);
    const result = own.find(({ type }) => type === "result");
    // A real wheel may close more than once in a round. The last draw counts.
    const drawn = own.filter(({ type }) => type === "lucky_drawn").at(-1);
    const seed = own[0]?.draw?.seed ?? drawn?.seed ?? "";
    const resealed = note.covers === "only-lucky" && commitmentOf(seed) !== note.commitment;
    if (result && !resealed) judge(note, seed, result.pocket, drawn?.numbers ?? []);
    else if (result || (!own[0]?.draw && !room.table(note.table))) forget(note);
  }
}

/**
 * @param {Note} note Of an awaited round.
 * @param {string} seed @param {string} pocket The number that was paid. @param {LuckyNumberView[]} numbers
 */
function judge({ wheel = [], lucky, ...note }, seed, pocket, numbers) {
  /** @param {LuckyNumberView[]} some */
  const listed = (some) => some.map((each) => `${each.pocket}=${each.pays}`).join();
  /** @type {Verdict} */
  let verdict = note.early ? "holds" : "late";
  if (commitmentOf(seed) !== note.commitment) verdict = "wrong-seed";
  else if (note.covers !== "only-lucky" && pocketOf(seed, wheel) !== pocket) verdict = "wrong-number";
  else if (lucky && listed(luckyOf(seed, wheel, lucky)) !== listed(numbers)) verdict = "wrong-lucky";
  return keep({ ...note, seed, pocket, verdict });
}
