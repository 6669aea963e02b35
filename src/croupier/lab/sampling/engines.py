"""The three ways to play numbered sessions: from a table, compiled, or in plain Python. All give the same figures."""

from typing import NamedTuple

import numpy as np

from croupier.lab.figures import Array
from croupier.lab.play.draws import draws, seed_key
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Referee
from croupier.lab.play.session import Player
from croupier.lab.play.unit import Unit
from croupier.lab.sampling.compiler import general_kernel, table_kernel
from croupier.lab.sampling.constants import ODD_CENTS
from croupier.lab.sampling.lookup import LookupTable, tabulate
from croupier.lab.translator.expressions import RING, ROOM
from croupier.rules.settlement import surrender

_UNPLAYED = -1


class Sessions(NamedTuple):
    """The first fields of `Played`, with an entry for each session. A kernel writes them as the rows of one array."""

    final: Array
    spins: Array
    staked: Array
    drawdown: Array
    losing_run: Array
    hit_maximum: Array
    ending: Array


class Engine:
    """Plain Python. The compiled engines override `_run`, and leave to this what they cannot play."""

    compiled = False
    spins_a_second = 200_000
    """Roughly. It sizes side jobs, which must come out the same on every machine."""

    def __init__(self, player: Player) -> None:
        self.player, self.plan = player, player.plan

    def play(self, seed: int, first: int, count: int, limit: int) -> Sessions:
        return self.finish(self.begin(seed, first, count, limit), seed, first, limit)

    def begin(self, seed: int, first: int, count: int, limit: int) -> Array:
        """The part of the work that any thread can do without Python's lock."""
        batch = np.empty((len(Sessions._fields), count), np.int64)
        batch[-1] = _UNPLAYED
        self._run(batch, np.uint64(seed_key(seed)), first, limit)
        return batch

    def finish(self, batch: Array, seed: int, first: int, limit: int) -> Sessions:
        """Play in Python what a kernel could not. That gives the true figures, or the error at the user's line."""
        for column in np.flatnonzero(batch[-1] == _UNPLAYED).tolist():
            batch[:, column] = self.player.play(draws(self.plan.house.wheel, seed, first + column), limit)[:-1]
        return Sessions(*batch)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        pass


class TableEngine(Engine):
    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, table: LookupTable) -> None:
        super().__init__(player)
        self._kernel = table_kernel(table.spins, tracked=table.tracked)
        options = np.array([self.plan.bankroll, self.plan.goal or CEILING], np.int64)
        self._arrays = (options, table.rows, table.ones, table.twos, table.fours)

    def _run(self, batch: Array, key: np.uint64, first: int, limit: int) -> None:
        self._kernel(batch, key, first, limit, *self._arrays)


class GeneralEngine(Engine):
    """Hands the kernel the house's payouts as numbers, all of them found by asking the rules."""

    compiled, spins_a_second = True, 100_000_000

    def __init__(self, player: Player, source: str) -> None:
        super().__init__(player)
        plan, unit = self.plan, self.plan.unit
        options = [plan.bankroll, plan.goal or 0, unit.cost, unit.cap, unit.gain]
        options += [plan.restarts, plan.all_in, plan.wait.length]
        pockets = _pocket_figures(player.referee)
        even_chances = dict(held for pocket in plan.house.wheel.pockets for held in unit.settle(1, pocket)[1])
        surrenders = [surrender(cents).returned for cents in range(5)]
        arrays = (options, pockets, list(even_chances.values()), _releases(unit, list(even_chances)), surrenders)
        self._arrays = [np.array(array, np.int64, order="C") for array in arrays]
        self._even_chances = len(even_chances)
        plain = not (plan.wait.length or even_chances or pockets[ODD_CENTS].any())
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


def _pocket_figures(referee: Referee) -> Array:
    """A column for each pocket, with the rows that `constants` names."""
    plan, unit, columns = referee.plan, referee.plan.unit, []
    for pocket in plan.house.wheel.pockets:
        (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
        waited = -1 if pocket in plan.wait.pockets else 0
        columns.append([two - 2 * unit.cost, 2 * one - two, bool(held), waited, referee.watched(pocket)])
    return np.array(columns, np.int64).T


def _releases(unit: Unit, positions: list[str]) -> Array:
    """For each position and pocket: what comes back, and what stays, of 0 to 4 cents in prison."""
    pockets = unit.house.wheel.pockets
    releases = np.zeros((len(positions), len(pockets), 2, 5), np.int64)
    for position, pocket, cents in np.ndindex(len(positions), len(pockets), 5):
        returned, held = unit.release(((positions[position], cents),), pockets[pocket])
        releases[position, pocket, :, cents] = returned, sum(stake for _, stake in held)
    return releases


def engine_for(plan: Plan, limit: int) -> Engine:
    """The quickest engine that can play the plan for up to `limit` spins."""
    player = Player(plan)
    # A system that cannot make its first bet is refused before any compiling.
    player.referee.turn(player.referee.start, plan.bankroll)
    if plan.translation.source is None:
        return Engine(player)
    table = tabulate(player.referee, limit)
    return TableEngine(player, table) if table else GeneralEngine(player, plan.translation.source)
