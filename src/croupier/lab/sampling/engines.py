"""The ways to play numbered sessions: from a table or a graph, compiled, or in plain Python. All agree to the cent."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.compiler.book import Book, is_delicate
from croupier.lab.compiler.building import can_compile, general_kernel, table_kernel, walking_kernel
from croupier.lab.compiler.memory import HALT
from croupier.lab.compiler.steps_tables import write_steps_tables
from croupier.lab.figures import Array
from croupier.lab.play.draws import luck_of, seed_key
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Played, Player
from croupier.lab.sampling.lookup import MOST_ROWS, LookupTable, tabulate
from croupier.lab.sampling.walk import Walk, walk
from croupier.lab.systems.stepping import Stepping

_UNPLAYED = -1
_NOT_RECORDED = np.zeros(0, np.uint8)


class Sessions(NamedTuple):
    """The first fields of `Played`, with an entry for each session. A kernel writes them as the rows of one array."""

    final: Array
    spins: Array
    staked: Array
    drawdown: Array
    losing_run: Array
    hit_maximum: Array
    ending: Array
    due: Array | None = None


class Engine:
    """Plain Python. The compiled engines override `_run`, and leave to this what they cannot play."""

    compiled = False
    spins_a_second = 200_000
    """Roughly. It sizes side jobs, which must come out the same on every machine."""

    def __init__(self, player: Player) -> None:
        self.player, self.plan = player, player.plan
        self.in_python = 0
        """How many sessions have been played in Python."""
        if self.plan.system.chooses:
            self.spins_a_second //= 5

    def play(self, seed: int, first: int, count: int, limit: int) -> Sessions:
        return Sessions(*self.finish(self.begin(seed, first, count, limit), seed, first, limit))

    def begin(self, seed: int, first: int, count: int, limit: int) -> Array:
        """The part of the work that any thread can do without Python's lock."""
        batch = np.empty((c.DUE_ROW + self.plan.system.chooses, count), np.int64)
        batch[c.ENDING_ROW] = _UNPLAYED
        self._run(batch, np.uint64(seed_key(seed)), first, limit)
        return batch

    def begin_merged(self, seed: int, first: int, count: int, limit: int) -> tuple[Array, Array]:
        """The same, but sessions that went alike may share a column. With the batch comes how many each stands for."""
        return self.begin(seed, first, count, limit), np.ones(count, np.int64)

    def finish(self, batch: Array, seed: int, first: int, limit: int) -> Array:
        """Play in Python what a kernel could not. That gives the true figures, or the error at the user's line."""
        for column in np.flatnonzero(batch[c.ENDING_ROW] == _UNPLAYED).tolist():
            played = self.player.play(luck_of(self.plan.house.wheel, seed, first + column), limit)
            batch[:, column] = played[: len(batch)]
            self.in_python += 1
        return batch

    def halt(self) -> None:
        """Make the threads that are playing give up. The engine is of no use afterwards."""

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        pass


class TableEngine(Engine):
    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, table: LookupTable) -> None:
        super().__init__(player)
        self._kernel = table_kernel(table.spins, tracked=table.tracked)
        options = np.array([self.plan.bankroll, player.referee.goal, self.plan.floor], np.int64)
        self._arrays = (options, table.rows, table.ones, table.twos)

    def begin_merged(self, seed: int, first: int, count: int, limit: int) -> tuple[Array, Array]:
        # After the repeats comes room to note the column for each row.
        batch, repeats = np.empty((c.DUE_ROW, count), np.int64), np.zeros(count + MOST_ROWS * 2, np.int64)
        filled = self._kernel(batch, np.uint64(seed_key(seed)), first, limit, *self._arrays, repeats)
        return batch[:, :filled], repeats[:filled] + 1

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        self._kernel(batch, key, first, limit, *self._arrays, np.zeros(0, np.int64))


class WalkingEngine(Engine):
    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, graph: Walk) -> None:
        super().__init__(player)
        self._kernel = walking_kernel()
        options = [self.plan.bankroll, player.referee.goal, self.plan.unit.cost, graph.stride]
        self._arrays = (np.array(options, np.int64), graph.nodes, graph.edges)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        self._kernel(batch, key, first, limit, *self._arrays)


class GeneralEngine(Engine):
    """Runs the system's own code, which may take any time. So the main thread only waits for it, and hears Ctrl-C."""

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, *, replaying: bool = False) -> None:
        super().__init__(player)
        plan, self._halted = self.plan, False
        self._books: dict[int, Book] = {}
        self._aside = ThreadPoolExecutor(1)
        delicate = any(is_delicate(plan.unit, pocket) for pocket in plan.house.wheel.pockets)
        self._kernel = general_kernel(
            plan, plain=not (plan.system.chooses or plan.wait.length or delicate), replaying=replaying
        )

    def replay(self, recorded: np.ndarray[Any, Any], seed: int, first: int, count: int, limit: int) -> list[Played]:
        """Up to `count` sessions, one after another on these pockets. It stops at one that Python must play."""
        batch = np.full((len(Played._fields), count), _UNPLAYED, np.int64)
        self._run(batch, np.uint64(seed_key(seed)), first, limit, recorded)
        played, endings = batch[:, batch[c.ENDING_ROW] != _UNPLAYED].T.tolist(), list(Ending)
        return [Played._make([*row[:5], bool(row[5]), endings[row[6]], *row[7:]]) for row in played]

    def halt(self) -> None:
        self._halted = True
        for book in list(self._books.values()):
            book.words[HALT] = 1

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int, recorded: Any = _NOT_RECORDED) -> None:
        if threading.current_thread() is threading.main_thread():
            try:
                return self._aside.submit(self._run, batch, key, first, limit, recorded).result()
            except KeyboardInterrupt:
                self.halt()
                raise
        if (thread := threading.get_ident()) not in self._books:
            self._books[thread] = self._new_book()
        book, done = self._books[thread], 0
        while done < batch.shape[1] and not self._halted:
            try:
                self._kernel(batch[:, done:], key, first + done, limit, book.words, recorded)
                break
            except ArithmeticError:
                played = int(np.argmax(batch[c.ENDING_ROW, done:] == _UNPLAYED))
                again = book.add_wanted()
                if len(recorded) and not again:
                    break
                recorded = recorded[int(batch[c.SPINS_ROW, done : done + played].sum()) :]
                done += played + (not again)
        return None

    def _new_book(self) -> Book:
        book = Book(self.player.referee)
        if isinstance(self.plan.system, Stepping):
            write_steps_tables(book, self.plan.system)
        return book


def obstacle_to(plan: Plan) -> str | None:
    """Why the plan must be played in plain Python, if it must."""
    return plan.translation.obstacle or (None if can_compile() else "Numba is not installed")


def engine_for(plan: Plan, limit: int) -> Engine:
    """The quickest engine that can play the plan for up to `limit` spins."""
    player, system, translation = Player(plan), plan.system, plan.translation
    # A system that cannot make its first bet is refused before any compiling.
    player.referee.turn(player.referee.start, plan.bankroll, lambda _faces: 0)
    if obstacle_to(plan):
        return Engine(player)
    simple = not (system.chooses or system.sees or translation.stops or translation.throws_dice)
    if simple and (table := tabulate(player.referee, limit)):
        return TableEngine(player, table)
    # What is simple, and too large for a table, is too large for a graph.
    graph = None if simple and not translation.reads_peak else walk(player.referee, limit)
    return WalkingEngine(player, graph) if graph else GeneralEngine(player)
