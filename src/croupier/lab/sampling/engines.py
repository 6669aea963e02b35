"""The engines: four ways to play a seed's sessions, which agree to the cent. `choosing.py` picks one for each run.

    TableEngine     Looks up to eight spins at a time in a table: see lookup.py
    WalkingEngine   Follows the state graph one spin at a time: see walk.py
    GeneralEngine   Runs the system's own code, translated and compiled: see lab/compiler
    Engine          Plain Python: see play/session.py

An engine plays a batch of sessions into an array, with a column for each session and a row for each field of `Played`.
Any thread may `begin` a batch, in which a kernel plays all that it can without Python's lock. The main thread must then
`finish` it. For example, a session whose stake outgrows 64 bits is left UNPLAYED by the kernel, and is played by
Python.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.compiler.book import Book, is_delicate
from croupier.lab.compiler.building import GeneralKernel, table_kernel, walking_kernel
from croupier.lab.compiler.memory import HALT, RECORDED
from croupier.lab.compiler.steps_tables import write_steps_tables
from croupier.lab.figures import EXTREME_SESSIONS, Array
from croupier.lab.play.draws import luck_of, lucky_bounds, packed_aliases, seed_key
from croupier.lab.play.graph import Graph
from croupier.lab.play.referee import CEILING, Ending
from croupier.lab.play.session import Played, Player
from croupier.lab.sampling.lookup import MOST_ROWS, LookupTable
from croupier.lab.sampling.walk import Arrays, Walk
from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.strategy import Impure
from croupier.remark import Remark

# While sessions are played, the graph may grow until its `work` comes to this. It takes several seconds.
MOST_WORK = 400_000
_NOT_RECORDED = np.zeros(0, np.uint8)


class Sessions(NamedTuple):
    """The first fields of `Played`, each as an array with an entry for each session."""

    final: Array
    spins: Array
    staked: Array
    drawdown: Array
    losing_run: Array
    hit_maximum: Array
    ending: Array
    due: Array | None = None


class Engine:
    """The engine of plain Python. The others override `_run`, and leave to this one what they cannot play."""

    compiled = False
    spins_a_second = 200_000
    """A rough figure, which sizes side jobs. It is not measured, since they must come out the same on every machine."""

    def __init__(self, player: Player, warning: Remark | None = None) -> None:
        self.player, self.plan = player, player.plan
        self.warning = warning
        """Why no faster engine is used."""
        self.in_python = 0
        """How many sessions have been played in Python."""
        self._extremes: dict[tuple[int, int, int], Sequence[int]] = {}
        if self.plan.system.chooses:
            self.spins_a_second //= 5

    def play(self, seed: int, first: int, count: int, limit: int) -> Sessions:
        """Play the sessions from number `first` on, each for at most `limit` spins."""
        return Sessions(*self.finish(self.begin(seed, first, count, limit), seed, first, limit))

    def begin(self, seed: int, first: int, count: int, limit: int, rows: int | None = None) -> Array:
        """The part of the work that any thread can do."""
        batch = np.empty((rows or (c.DUE_ROW + 1 if self.plan.system.chooses else c.DUE_ROW), count), np.int64)
        batch[c.ENDING_ROW] = c.UNPLAYED
        self._run(batch, np.uint64(seed_key(seed)), first, limit)
        return batch

    def begin_merged(self, seed: int, first: int, count: int, limit: int) -> tuple[Array, Array]:
        """Like `begin`, but sessions that went alike may share a column. It also returns how many share each."""
        return self.begin(seed, first, count, limit), np.ones(count, np.int64)

    def finish(self, batch: Array, seed: int, first: int, limit: int) -> Array:
        """Play in Python what a kernel could not. That gives the true figures, or the error at the user's line."""
        for column in np.flatnonzero(batch[c.ENDING_ROW] == c.UNPLAYED).tolist():
            played = self.player.play(luck_of(self.plan.outcomes, seed, first + column), limit)
            self.enter(batch, column, played, (seed, first + column, limit))
        return batch

    def enter(self, batch: Array, column: int, played: Played, session: tuple[int, int, int]) -> None:
        """Write a session that Python played into a batch. `session` is its seed, its number and its limit."""
        batch[:, column] = played[: len(batch)]
        self.in_python += 1
        if session[1] < EXTREME_SESSIONS and session[2] == self.plan.sampled_spins:
            self._extremes[session] = played[c.LARGEST_STAKE_ROW :]

    def extremes(self, seed: int, count: int, limit: int) -> Array:
        """The largest stake, the peak and the lowest point of the first sessions, as three rows."""
        batch = self.begin(seed, 0, count, limit, len(Played._fields))
        # Python is too slow to play its sessions twice.
        for column in np.flatnonzero(batch[c.ENDING_ROW] == c.UNPLAYED).tolist():
            if kept := self._extremes.get((seed, column, limit)):
                batch[c.ENDING_ROW, column], batch[c.LARGEST_STAKE_ROW :, column] = c.SPINS, kept
        return self.finish(batch, seed, 0, limit)[c.LARGEST_STAKE_ROW :]

    def halt(self) -> None:
        """Make the threads that are playing give up, and leave their sessions unplayed."""

    def resume(self) -> None:
        """Undo `halt`, once those threads have ended."""

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        pass

    def _options(self, *own: int) -> Array:
        """The first argument of either table engine's kernel."""
        return np.array(
            [self.plan.bankroll, self.player.referee.goal, *own, *packed_aliases(self.plan.outcomes)], np.int64
        )


class WalkingEngine(Engine):
    """The engine that walks the state graph, and grows it as sessions need."""

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, graph: Graph, limit: int) -> None:
        super().__init__(player)
        self.walk, outcomes = Walk(graph, limit), self.plan.outcomes
        self._kernel = walking_kernel(weighted=not outcomes.is_fair, lucky=bool(outcomes.lucky))
        self._bounds = np.array([*lucky_bounds(outcomes), 0], np.int64)
        self._terms = self._options(self.plan.unit.cost, self.plan.bankroll if graph.mark == "opening" else CEILING)
        self.publish()

    def grow(self, batch: Array, seed: int, first: int, limit: int, most_work: float) -> bool:
        """Explore the nodes that the unplayed sessions need, and play them. It returns whether the graph grew."""
        key, grown = np.uint64(seed_key(seed)), False
        while True:
            self._kernel(batch, key, first, limit, self._terms, *self.walk.arrays, self._bounds)
            unplayed = np.flatnonzero(batch[c.ENDING_ROW] == c.UNPLAYED)
            if not (len(unplayed) and self.walk.explore(batch[1, unplayed], batch[0, unplayed], most_work)):
                return grown
            grown, start = True, int(unplayed[0])
            batch, first = batch[:, start : unplayed[-1] + 1], first + start

    def publish(self) -> None:
        """Give the other threads a copy of the graph as it now is, since it must not change under them."""
        self._published = Arrays(*(array.copy() for array in self.walk.arrays))

    def finish(self, batch: Array, seed: int, first: int, limit: int) -> Array:
        try:
            if self.plan.system.traits.pure and self.grow(batch, seed, first, limit, MOST_WORK):
                self.publish()
        except Impure:
            pass  # Its traits now say so, and Python plays everything from here on.
        return super().finish(batch, seed, first, limit)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        if self.plan.system.traits.pure:
            self._kernel(batch, key, first, limit, self._terms, *self._published, self._bounds)


class TableEngine(Engine):
    """The engine that looks up several spins at a time."""

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, table: LookupTable, walker: WalkingEngine) -> None:
        super().__init__(player)
        self._kernel = table_kernel(table.spins, tracked=table.tracked, weighted=not self.plan.outcomes.is_fair)
        self._arrays = (self._options(self.plan.floor), table.rows, table.ones, table.twos)
        self._walker = walker

    def begin_merged(self, seed: int, first: int, count: int, limit: int) -> tuple[Array, Array]:
        # The kernel uses the room after the repeats to note which column each row of the table has.
        batch, repeats = np.empty((c.DUE_ROW, count), np.int64), np.zeros(count + MOST_ROWS * 2, np.int64)
        filled = self._kernel(batch, np.uint64(seed_key(seed)), first, limit, *self._arrays, repeats)
        return batch[:, :filled], repeats[:filled] + 1

    def extremes(self, seed: int, count: int, limit: int) -> Array:
        """The walking engine finds these, since longer rows in the table would slow every run."""
        return self._walker.extremes(seed, count, limit)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        self._kernel(batch, key, first, limit, *self._arrays, np.zeros(0, np.int64))


class GeneralEngine(Engine):
    """The engine that runs a compiled translation of the system's own code.

    That code may take any time, and a kernel cannot hear Ctrl-C. So it runs on another thread while the main one waits.
    """

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, *, replaying: bool = False, optimised: bool = True) -> None:
        super().__init__(player)
        plan, self._halted = self.plan, False
        self._recorded_spins = 0
        self._books: dict[int, Book] = {}
        self._aside = ThreadPoolExecutor(1)
        delicate = any(is_delicate(plan.unit, pocket) for pocket in plan.house.wheel.pockets)
        self._kernel = GeneralKernel(plan, delicate=delicate, replaying=replaying, optimised=optimised)

    def replay(
        self, recorded: np.ndarray[Any, Any], seed: int, first: int, count: int, limit: int, before: int = 0
    ) -> list[Played]:
        """Play up to `count` sessions, one after another on these pockets. It stops at one that Python must play.

        So many recorded spins came `before` these.
        """
        self._recorded_spins = before + len(recorded)
        batch = np.full((len(Played._fields), count), c.UNPLAYED, np.int64)
        self._run(batch, np.uint64(seed_key(seed)), first, limit, recorded)
        played, endings = batch[:, batch[c.ENDING_ROW] != c.UNPLAYED].T.tolist(), list(Ending)
        return [Played._make([*row[:5], bool(row[5]), endings[row[6]], *row[7:]]) for row in played]

    def halt(self) -> None:
        self._halted = True
        for book in list(self._books.values()):
            book.words[HALT] = 1

    def resume(self) -> None:
        self._halted = False
        self._books.clear()

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int, recorded: Any = _NOT_RECORDED) -> None:
        if threading.current_thread() is not threading.main_thread():
            self._run_here(batch, key, first, limit, recorded)
            return
        running = self._aside.submit(self._run_here, batch, key, first, limit, recorded)
        try:
            running.result()
        except KeyboardInterrupt:
            self.halt()
            wait([running])
            self.resume()
            raise

    def _run_here(self, batch: Array, key: np.uint64, first: int, limit: int, recorded: Any) -> None:
        """Call the kernel, and again each time that it stops.

        If it stopped to ask something, that session is played again with the answer. Otherwise it is left to Python.
        """
        if (thread := threading.get_ident()) not in self._books:
            self._books[thread] = self._new_book()
        book, done = self._books[thread], 0
        book.words[RECORDED] = self._recorded_spins
        while done < batch.shape[1] and not self._halted:
            try:
                self._kernel(batch[:, done:], key, first + done, limit, book.words, recorded)
                break
            except ArithmeticError:
                played = int(np.argmax(batch[c.ENDING_ROW, done:] == c.UNPLAYED))
                again = book.add_wanted()
                if len(recorded) and not again:
                    break
                recorded = recorded[int(batch[c.SPINS_ROW, done : done + played].sum()) :]
                done += played if again else played + 1

    def _new_book(self) -> Book:
        book = Book(self.player.referee)
        if isinstance(self.plan.system, Stepping):
            write_steps_tables(book, self.plan.system)
        return book
