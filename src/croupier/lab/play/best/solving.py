"""Finds the highest chance of reaching a goal, and the bets that achieve it. This is a Markov decision process.

Let V(n, b) be the best chance from the bankroll b with n spins left. It is 1 at the goal, and otherwise 0 when no spins
are left. V(n + 1, b) is the highest average of V(n, b + change) that any bet gives. For example, take a bankroll of 90,
one spin and a goal of 100 at `european`. Putting 10 on red succeeds on 18 pockets, and 10 on each of two dozens on 24.
Putting 5 on each of 17 splits gains only 5, but 5 on each of 16 gains 10 and succeeds on 32, which no bet beats.

With no limit on the spins, policy iteration finds the chances in a few rounds: solve the linear equations of one plan,
and then switch to a better bet wherever there is one.

Bankrolls lie on a grid, whose step divides every change. Index 0 is the lowest bankroll that can still play.
"""

from collections.abc import Iterator
from functools import cached_property
from math import gcd
from typing import Any, NamedTuple

import numpy as np

from croupier.lab.play.best.choices import Family, Result, families
from croupier.lab.play.outcomes import Outcomes
from croupier.lab.play.placing import Placing
from croupier.lab.play.unit import Unit
from croupier.remark import Remark
from croupier.rules.layout import Position
from croupier.rules.money import Cents, short
from croupier.rules.refusal import Refusal

Floats = np.ndarray[Any, np.dtype[np.float64]]

# Work is counted in bets tried at one bankroll, each of which takes about a nanosecond.
MOST_WORK, MOST_BANKROLLS = 10**10, 60_000
_BLOCK, _WORK_OF_A_BLOCK, _SPINS_OF_AN_ITERATION = 64, 8_000, 200
# Bets are equally good if their chances differ by less than this share, which is far above rounding errors.
_TIE = 1e-11


class Terms(NamedTuple):
    """Everything that the best play depends on. A session ends at or below `floor`, and `spins` may be unlimited."""

    unit: Unit
    placing: Placing
    outcomes: Outcomes
    bankroll: Cents
    goal: Cents
    floor: Cents
    spins: int | None


class Bet(NamedTuple):
    """So many units on each of some positions."""

    units: int
    positions: tuple[Position, ...]


class _Bets(NamedTuple):
    """Every bet, simplest first. `changes` and `chances` have a column for each bet, and a row for each result."""

    bets: list[Bet]
    changes: np.ndarray[Any, np.dtype[np.int64]]
    chances: Floats


class _Sweep(NamedTuple):
    """The arrays with which every bet is tried, made once.

    `weighted` has a row for each result of each family, and `losses` lists the rows of those that lose all. A row holds
    the result's chance times the chance of the goal from each bankroll. Each block has strided views into those rows,
    so adding up its views gives the worth of many bets at many bankrolls, with no copying.
    """

    chances: Floats
    weighted: Floats
    losses: list[int]
    blocks: list[tuple[slice, list[Floats]]]


class BestPlay:
    """The best play on some terms. Nothing is solved until a chance or a bet is asked for."""

    def __init__(self, terms: Terms, most_work: int = MOST_WORK) -> None:
        self.terms, self._most_work = terms, most_work
        poorest = max(terms.floor + 1, 0)
        self._families = families(terms.unit, terms.placing, terms.outcomes, terms.goal - 1, terms.goal - poorest)
        results = [(result, len(family.units) - 1) for family in self._families for result in family.results]
        self._step = gcd(terms.unit.cost, *(cents for result, _ in results for cents in result[1:]))
        self._lowest = poorest + (terms.bankroll - poorest) % self._step
        self._size = -((self._lowest - terms.goal) // self._step)
        # Arrays of chances are padded on both sides, so that every bet's results fall inside them.
        reach = [(result.first + last * result.step) // self._step for result, last in results]
        self._below, self._above = -min([0, *reach]), max([0, *reach])

    @property
    def chance(self) -> float:
        """The highest chance of reaching the goal."""
        return float(self._tables[-1][self._index(self.terms.bankroll)])

    @property
    def counts_spins(self) -> bool:
        """Whether the best bet depends on the spins that are left."""
        return len(self._tables) > 1

    @cached_property
    def cheapest_bet(self) -> Bet:
        """What to ask for where no bet leaves any chance. A bankroll that cannot cover even this is ruined."""
        placing, layout = self.terms.placing, self.terms.unit.house.layout
        taken = [name for name, least in placing.least.items() if least <= min(placing.most[name], placing.most_in_all)]
        if not taken:
            raise Refusal("no_bet_fits", option="--unit", unit=short(self.terms.unit.cost))
        name = min(taken, key=lambda name: (placing.least[name], name != "red"))
        return Bet(placing.least[name], (layout[name],))

    def bet(self, bankroll: Cents, spins_left: int) -> Bet | None:
        """The simplest of the best bets, or `None` if no bet leaves any chance."""
        values = self._tables[spins_left - 1 if self.counts_spins else 0]
        choice = self._choice(self._padded(values), self._index(bankroll))
        return None if choice < 0 else self._every.bets[choice]

    def is_hopeless(self, bankroll: Cents, spins_left: int) -> bool:
        """Whether a session that could bet again can no longer reach the goal."""
        is_over = (self.counts_spins and not spins_left) or not self._lowest <= bankroll < self.terms.goal
        if is_over or bankroll < self.cheapest_bet.units * self.terms.unit.cost:
            return False
        return not self._tables[spins_left][self._index(bankroll)]

    @cached_property
    def _tables(self) -> list[Floats]:
        """The chances by bankroll for each number of spins left, or one table if the spins make no difference."""
        spins = self.terms.spins
        if spins is None or spins > _SPINS_OF_AN_ITERATION:
            self._check_size(_SPINS_OF_AN_ITERATION)
            values = self._without_limit()
            if spins is None or self._ends_within(values, spins):
                return [values]
        self._check_size(spins)
        tables = [np.zeros(self._size)]
        for _ in range(spins):
            tables.append(self._with_another_spin(tables[-1]))
        return tables

    def _with_another_spin(self, values: Floats) -> Floats:
        """Try every bet at every bankroll."""
        chances, weighted, losses, blocks = self._sweep
        padded, best = self._padded(values), np.zeros(self._size)
        np.multiply(chances, np.maximum(padded, 0), out=weighted)
        weighted[losses, : np.count_nonzero(padded < 0)] = -np.inf
        for bankrolls, (loss, *others) in blocks:
            np.maximum(best[bankrolls], np.maximum.reduce(sum(others, loss)), out=best[bankrolls])
        return best

    @cached_property
    def _sweep(self) -> _Sweep:
        chances = np.array([result.chance for family in self._families for result in family.results])
        weighted = np.zeros((len(chances), self._below + self._size + self._above))
        sweep, first = _Sweep(chances[:, None], weighted, [], []), 0
        for family in self._families:
            sweep.losses.append(first)
            for rows, low, high in self._blocks(family):
                views = [
                    self._view(weighted[first + nth], result, rows, low, high)
                    for nth, result in enumerate(family.results)
                ]
                sweep.blocks.append((slice(low, high), views))
            first += len(family.results)
        return sweep

    def _blocks(self, family: Family) -> Iterator[tuple[range, int, int]]:
        """Runs of a family's bets, each with the bankrolls that can afford it and need so large a bet for the goal."""
        loss, win = family.results[0], family.smallest_win
        for row in range(0, len(family.units), _BLOCK):
            low = max(-((self._lowest + loss.first + row * loss.step) // self._step), 0)
            high = self._size - ((win.first + (row - 1) * win.step) // self._step if row else 0)
            if low < high:
                yield range(row, min(row + _BLOCK, len(family.units))), low, high

    def _view(self, weighted: Floats, result: Result, rows: range, low: int, high: int) -> Floats:
        """The weighted chances after one result, with a row for each bet and a column for each bankroll."""
        start = self._below + low + (result.first + rows.start * result.step) // self._step
        strides = (result.step // self._step * weighted.itemsize, weighted.itemsize)
        return np.ndarray((len(rows), high - low), weighted.dtype, weighted, start * weighted.itemsize, strides)

    def _without_limit(self) -> Floats:
        from scipy import sparse  # SciPy is slow to load, and a limited number of spins does without it.
        from scipy.sparse.linalg import spsolve

        # Start from the bets that would be best if the chances were those of a fair game.
        values, choices = np.arange(1, self._size + 1) / (self._size + 1), np.full(self._size, -1)
        improvable = np.arange(self._size)
        while len(improvable):
            padded = self._padded(values)
            choices[improvable] = [self._choice(padded, index) for index in improvable.tolist()]
            moves, reaching = self._moves(choices)
            values = np.clip(spsolve(sparse.identity(self._size, format="csr") - moves, reaching), 0, 1)
            improvable = np.flatnonzero(self._with_another_spin(values) > values * (1 + 10 * _TIE) + 1e-14)
        return values

    def _ends_within(self, values: Floats, spins: int) -> bool:
        """Whether the best play with no limit is all but certain to be over within so many spins."""
        padded = self._padded(values)
        moves, _ = self._moves(np.array([self._choice(padded, index) for index in range(self._size)]))
        playing, start = np.ones(self._size), self._index(self.terms.bankroll)
        for _ in range(min(spins, self._most_work // (5 * self._size + _WORK_OF_A_BLOCK))):
            if (playing := moves @ playing)[start] < _TIE:
                return True
        return False

    def _moves(self, choices: np.ndarray[Any, Any]) -> tuple[Any, Floats]:
        """For one bet at each bankroll, or -1 for none: the transition matrix, and the chances of a final win."""
        from scipy import sparse

        bankrolls = np.flatnonzero(choices >= 0)
        chances = self._every.chances[:, choices[bankrolls]]
        targets = bankrolls + self._every.changes[:, choices[bankrolls]]
        sources, goes_on = np.broadcast_to(bankrolls, targets.shape), (targets >= 0) & (targets < self._size)
        moves = sparse.csr_array((chances[goes_on], (sources[goes_on], targets[goes_on])), (self._size, self._size))
        reaching = np.zeros(self._size)
        reaching[bankrolls] = (chances * (targets >= self._size)).sum(axis=0)
        return moves, reaching

    def _choice(self, padded: Floats, index: int) -> int:
        """The number of the simplest of the best bets, or -1 if no bet leaves any chance."""
        every = self._every
        after = padded[self._below + index + every.changes]
        chances = np.where(after[0] < 0, 0, (after * every.chances).sum(axis=0))
        best = chances.max(initial=0)
        return int(np.argmax(chances >= best * (1 - _TIE))) if best > 0 else -1

    @cached_property
    def _every(self) -> _Bets:
        """A bet is simpler if it has fewer positions, and then if it stakes less."""
        listed = [(family, row) for family in self._families for row in range(len(family.units))]
        listed.sort(
            key=lambda each: (len(each[0].positions), each[0].units[each[1]], -each[0].positions[0].kind.covers)
        )
        shape = (max((len(family.results) for family in self._families), default=1), len(listed))
        changes, chances = np.zeros(shape, np.int64), np.zeros(shape)
        for column, (family, row) in enumerate(listed):
            for nth, (chance, first, step) in enumerate(family.results):
                changes[nth, column], chances[nth, column] = (first + row * step) // self._step, chance
        return _Bets([Bet(family.units[row], family.positions) for family, row in listed], changes, chances)

    def _padded(self, values: Floats) -> Floats:
        """The chances with 1 beyond the goal, 0 under the floor, and -1 where a loss would be more than is in hand."""
        under_floor = min(self._lowest // self._step, self._below)
        return np.concatenate(
            [np.full(self._below - under_floor, -1.0), np.zeros(under_floor), values, np.ones(self._above)]
        )

    def _index(self, bankroll: Cents) -> int:
        return (bankroll - self._lowest) // self._step

    def _check_size(self, spins: int) -> None:
        """Refuse work that would take too long. A unit f times as large has 1/f of the bankrolls and of the bets."""
        bets, overhead = sum(len(family.units) for family in self._families), len(self._families) * _WORK_OF_A_BLOCK

        def fits(factor: int) -> bool:
            size, width = self._size / factor, (self._below + self._above) / factor
            work = spins * (size * bets / factor / 2 + overhead + 100 * width)
            return work <= self._most_work and size <= MOST_BANKROLLS

        if fits(1):
            return
        larger = next(
            (f for power in range(15) for f in (2 * 10**power, 5 * 10**power, 10 ** (power + 1)) if fits(f)), 0
        )
        advice = Remark("best.fewer_spins")
        if larger:
            advice = Remark("best.larger_unit", option="--unit", unit=short(larger * self.terms.unit.cost))
        raise Refusal("too_many_states.best", count=self._size, advice=advice)
