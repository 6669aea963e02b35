/**
 * Keeps a session in step with a table, and works out the guest's next move.
 *
 * The system's bet is for one round, which is `due`. When the table has paid that round, the tracker checks that the
 * guest played that very bet, adds the number to the spins, and asks again. It goes by the table's state and never by
 * events, so a reload or a lost connection needs no special case: the rounds that were missed are taken one at a time.
 *
 * A correction changes the table's tally. Suppose that the spins are 2 4 6, and the dealer corrects the 6 to a 1. The
 * tracker drops the 6, which makes that round due again, and then finds it paid with the 1.
 */

/** @import { PayoutLineView } from "../protocol.js" */
/** @import { Slip } from "../insight/slips.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Choice } from "./session.js" */

import { cents, sum } from "../core/money.js";
import { notation, played, standing, total } from "../insight/slips.js";
import { findPlay } from "../net/history.js";
import { Refusal } from "../net/http.js";
import { inCents, Session } from "./session.js";

/** Milliseconds before the history is asked for again, when the server cannot be reached. */
const RETRY = 2000;

/**
 * What the browser keeps of a session. `first` is the round of its first spin, and `place` is as `placeOf` gives it.
 * @typedef {{ choice: Choice, place: string, game: number, first: number, spins: string[], broken?: Break }} Progress
 */
/** Why the table's play is no longer the system's. @typedef {"departed" | "missed" | "chose" | "away" | "table" | "game"} Break */
/** @typedef {"place" | "spin" | "watch" | "choose"} Move */

/** Where a guest's token asks about a system. @param {Seat} seat */
export function sourceAt({ room, table }) {
  const path = `/web/follow/rooms/${encodeURIComponent(room.id)}/tables/${encodeURIComponent(table.id)}`;
  return { path, token: room.token };
}

/** Whether the room's rules let guests follow a system just now. @param {Seat} seat */
export function isAllowed({ room }) {
  return !room.view.game || room.view.settings.systems;
}

/** A session that starts with the next round that takes bets. @param {Seat} seat @param {Choice} choice @returns {Progress} */
export function newProgress(seat, choice) {
  const { phase, round } = seat.table;
  const first = phase === "betting" || phase === "spinning" ? round : round + 1;
  return { choice, place: placeOf(seat), game: seat.room.view.game?.number ?? 0, first, spins: [] };
}

/** A session cannot go on with another guest, table or limits, or after the room is restored. @param {Seat} seat */
function placeOf({ guestId, table, room }) {
  return [guestId, table.id, table.house_revision, room.view.settings.restores].join(" ");
}

/** One session at one table. It ends when its `session` is closed. */
export class Tracker {
  #isReading = false;
  #seat;
  #changed;

  /** @param {Seat} seat @param {Progress} progress @param {() => void} changed It is called when `progress` needs keeping. */
  constructor(seat, progress, changed) {
    this.#seat = seat;
    this.#changed = changed;
    this.progress = progress;
    this.session = new Session(sourceAt(seat), progress.choice);
    this.session.on("change", seat.refresh);
    this.session.signal.addEventListener(
      "abort",
      seat.on("change", () => this.#step()),
    );
    seat.signal.addEventListener("abort", () => this.session.close(), { signal: this.session.signal });
  }

  /** The round that the system's next bet is for. */
  get due() {
    return this.progress.first + this.progress.spins.length;
  }

  get isOver() {
    return Boolean(this.progress.broken || this.session.next?.ending);
  }

  /** What is still to be placed of the system's bet, while that can be done. @returns {Slip} */
  get missing() {
    const short = Object.entries(this.#wanted ?? {}).map(([position, stake]) => [
      position,
      stake - this.#seat.stakeOn(position),
    ]);
    return Object.fromEntries(short.filter(([, stake]) => Number(stake) > 0));
  }

  /** Whether the guest has chips down that are no part of the system's bet. They can still be taken back. */
  get differs() {
    const wanted = this.#wanted;
    return Boolean(wanted && Object.entries(standing(this.#seat)).some(([at, stake]) => stake > (wanted[at] ?? 0)));
  }

  /** What the guest must do next to follow the system, if anything. @returns {Move | null} */
  get move() {
    const { choices, table, guest, stakes, prison, room, stage } = this.#seat;
    if (this.isOver) return null;
    if (choices.length) return stage === "paid" ? "choose" : null;
    if (!this.#wanted || this.differs) return null;
    if (total(this.missing)) return "place";
    if (table.pace !== "on-demand" || guest?.ready.includes(table.id)) return null;
    if (stakes.length || prison.length) return "spin";
    return room.view.game ? null : "watch";
  }

  /** The system's whole bet, while its round is open. */
  get #wanted() {
    const [{ next }, seat] = [this.session, this.#seat];
    return next && !this.isOver && seat.open && seat.table.round === this.due ? inCents(next.stakes) : null;
  }

  /** The last round that the table has paid. */
  get #paid() {
    const { phase, round } = this.#seat.table;
    return phase === "result" || phase === "choosing" ? round : round - 1;
  }

  /** A paid round's number, if the table's tally goes back that far. @param {number} round */
  #pocketOf(round) {
    return round <= this.#paid ? this.#seat.table.tally.at(round - this.#paid - 1) : undefined;
  }

  #step() {
    const [seat, { progress, session }] = [this.#seat, this];
    if (progress.broken) return;
    if (progress.place !== placeOf(seat)) return this.#break("table");
    if (progress.game !== (seat.room.view.game?.number ?? 0) || !isAllowed(seat)) return this.#break("game");
    const [last, now] = [progress.spins.at(-1)?.split("=")[0], this.#pocketOf(this.due - 1)];
    if (last && now && last !== now) return this.#update({ spins: progress.spins.slice(0, -1) });
    session.see(progress.spins);
    // Nothing moves on while the dealer is still paying, or the guest has a choice to make.
    const isSettled = (!seat.stage || seat.stage === "paid") && !seat.choices.length;
    if (!session.next || session.next.ending || !isSettled) return;
    if (this.#paid >= this.due) return void this.#takeRound();
    if (this.#paid === this.due - 1 && notation(prisonOf(seat)) !== notation(inCents(session.next.prison)))
      this.#break("chose");
  }

  /** Check the round that was due against the system's bet, and add its number to the spins. */
  async #takeRound() {
    if (this.#isReading) return;
    const [round, { next }] = [this.due, this.session];
    const pocket = this.#pocketOf(round);
    if (!pocket) return this.#break("away");
    this.#isReading = true;
    const lines = await this.#linesOf(round);
    this.#isReading = false;
    if (this.session.signal.aborted || this.progress.broken) return;
    if (!lines || !next || next !== this.session.next || pocket !== this.#pocketOf(round)) return this.#step();
    const [bets, { spins }] = [notation(played(lines)), this.progress];
    if (bets === notation(inCents(next.stakes))) this.#update({ spins: [...spins, this.#withOdds(pocket, lines)] });
    // A session that was started just before the close simply begins a round later.
    else if (!bets && !spins.length) this.#update({ first: round + 1 });
    else this.#break(bets ? "departed" : "missed");
  }

  /** What became of the guest's stakes in a round, or null if the server could not be reached. @param {number} round */
  async #linesOf(round) {
    const { room, table, payout } = this.#seat;
    if (table.result?.round === round) return payout?.lines ?? [];
    try {
      const play = await findPlay(
        room,
        (each) => !each.notice && each.table === table.id && Number(each.round) <= round,
      );
      return play?.round === round ? play.lines : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await new Promise((done) => setTimeout(done, RETRY));
      return null;
    }
  }

  /** The pocket, with its odds if a bet on it was paid as a lucky number. @param {string} pocket @param {PayoutLineView[]} lines */
  #withOdds(pocket, lines) {
    const line = lines.find(({ position }) => position === pocket);
    const odds = line && Math.round(cents(line.returned) / cents(line.stake)) - 1;
    const usual = this.#seat.house.limits.find(({ kind }) => kind === "straight")?.pays;
    return odds && odds !== usual ? `${pocket}=${odds}` : pocket;
  }

  /** @param {Break} broken */
  #break(broken) {
    this.#update({ broken });
  }

  /** @param {Partial<Progress>} change */
  #update(change) {
    this.progress = { ...this.progress, ...change };
    this.#changed();
    this.session.see(this.progress.spins);
    this.#seat.refresh();
  }
}

/** The guest's stakes in prison. @param {Seat} seat @returns {Slip} */
function prisonOf({ prison }) {
  const heldOn = (/** @type {string} */ at) => prison.filter(({ position }) => position === at);
  return Object.fromEntries(
    prison.map(({ position }) => [position, sum(heldOn(position).map(({ amount }) => amount))]),
  );
}
