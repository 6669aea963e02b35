"""The three ways to play numbered sessions: from a table, compiled, or in plain Python. All give the same figures."""

import numpy as np

from croupier.lab.play.draws import draws, seed_key
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING
from croupier.lab.play.session import Played, Player
from croupier.lab.sampling.compiler import general_kernel, table_kernel
from croupier.lab.sampling.constants import ODD_CENTS
from croupier.lab.sampling.leaps import Leaps, tabulate
from croupier.lab.spread import Array
from croupier.lab.systems.expressions import RING, ROOM
from croupier.rules.settlement import surrender

FIGURES = Played._fields[:-1]
_UNPLAYED = -1


class Engine:
    """Plain Python. A batch of sessions is an array with a row for each of `FIGURES` and a column for each session."""

    compiled = False
    spins_a_second = 200_000
    """Roughly. It sizes side jobs, which must come out the same on every machine."""

    def __init__(self, player: Player) -> None:
        self.player, self.plan = player, player.plan

    def play(self, seed: int, first: int, count: int, limit: int) -> Array:
        return self.finish(self.begin(seed, first, count, limit), seed, first, limit)

    def begin(self, seed: int, first: int, count: int, limit: int) -> Array:
        """The part of the work that any thread can do without Python's lock."""
        batch = np.empty((len(FIGURES), count), np.int64)
        batch[-1] = _UNPLAYED
        self._run(batch, np.uint64(seed_key(seed)), first, limit)
        return batch

    def finish(self, batch: Array, seed: int, first: int, limit: int) -> Array:
        """Play in Python what a kernel could not. That gives the true figures, or the error at the user's line."""
        for column in np.flatnonzero(batch[-1] == _UNPLAYED).tolist():
            batch[:, column] = self.player.play(draws(self.plan.house.wheel, seed, first + column), limit)[:-1]
        return batch

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        pass


class TableEngine(Engine):
    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, leaps: Leaps) -> None:
        super().__init__(player)
        self._kernel = table_kernel(leaps.spins, tracked=leaps.tracked)
        self._arrays = (np.array([self.plan.bankroll, self.plan.goal or CEILING], np.int64), *leaps[2:])

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        self._kernel(batch, key, first, limit, *self._arrays)


class GeneralEngine(Engine):
    """Hands the kernel the house's payouts as numbers, all of them found by asking the rules."""

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, source: str) -> None:
        super().__init__(player)
        plan, unit, pockets = self.plan, self.plan.unit, self.plan.house.wheel.pockets
        options = [plan.bankroll, plan.goal or 0, unit.cost, unit.cap, unit.gain]
        options += [plan.restarts, plan.all_in, plan.wait.length]
        rows = []
        for pocket in pockets:
            (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
            waited, watched = pocket in plan.wait.pockets, player.referee.watched(pocket)
            rows.append([two - 2 * unit.cost, 2 * one - two, bool(held), -waited, watched])
        even_chances = dict(held for pocket in pockets for held in unit.settle(1, pocket)[1])
        releases = np.zeros((len(even_chances), len(pockets), 2, 5), np.int64)
        for nth, pocket_number, cents in np.ndindex(len(even_chances), len(pockets), 5):
            returned, held = unit.release(((list(even_chances)[nth], cents),), pockets[pocket_number])
            releases[nth, pocket_number, :, cents] = returned, sum(stake for _, stake in held)
        surrenders = [surrender(cents).returned for cents in range(5)]
        arrays = (options, list(zip(*rows, strict=True)), list(even_chances.values()), releases, surrenders)
        self._arrays = [np.array(array, np.int64) for array in arrays]
        self._even_chances = len(even_chances)
        plain = not (plan.wait.length or even_chances or any(row[ODD_CENTS] for row in rows))
        self._kernel = general_kernel(source, plain=plain)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        starts = [value for value in self.plan.system.start if isinstance(value, tuple)]
        lists, held = np.empty((len(starts), ROOM), np.int64), np.zeros(self._even_chances, np.int64)
        for room, start in zip(lists, starts, strict=True):
            room[RING : RING + len(start) + 1] = (len(start), *start)
        done = 0
        while done < batch.shape[1]:
            try:
                self._kernel(batch[:, done:], key, first + done, limit, lists.ravel(), held, *self._arrays)
                return
            except (ArithmeticError, ValueError):
                done += int(np.argmax(batch[-1, done:] == _UNPLAYED)) + 1


def engine_for(plan: Plan, limit: int) -> Engine:
    """The quickest engine that can play the plan for up to `limit` spins."""
    player = Player(plan)
    # A system that cannot make its first bet is refused before any compiling.
    player.referee.turn(player.referee.start, plan.bankroll)
    if plan.translation.source is None:
        return Engine(player)
    leaps = tabulate(player.referee, limit)
    return TableEngine(player, leaps) if leaps else GeneralEngine(player, plan.translation.source)
