"""The bets that the best play chooses among: equal whole units on some positions of one kind that do not overlap.

All such bets on k positions of a kind pay alike, so only the k positions that win most often need be considered. That
leaves about 80 sets of positions. Each makes a `Family` of bets that differ only in their units.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from croupier.lab.play.outcomes import Outcome, Outcomes, pocket_of
from croupier.lab.play.placing import Placing
from croupier.lab.play.unit import Unit
from croupier.rules.layout import Kind, Position
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket, is_zero, number_of


class Result(NamedTuple):
    """One way in which a family's bets can end. Its nth bet then changes the bankroll by `first + n * step`."""

    chance: float
    first: Cents
    step: Cents


class Family(NamedTuple):
    """The bets of each number of `units` on every one of some positions. The first result is the loss of all."""

    positions: tuple[Position, ...]
    units: range
    results: tuple[Result, ...]

    @property
    def smallest_win(self) -> Result:
        return min((result for result in self.results if result.first > 0), key=lambda result: result.first)


def families(unit: Unit, placing: Placing, outcomes: Outcomes, richest: Cents, farthest: Cents) -> list[Family]:
    """Every bet that could be the best for a bankroll of up to `richest`, which is up to `farthest` from the goal."""
    chances = {outcome: float(chance) for outcome, chance in outcomes.chances.items()}

    @cache
    def returns(position: Position, units: int) -> dict[Outcome, Cents] | None:
        """What comes back on each outcome that may return something, or `None` if the stake can go to prison."""
        may_pay = [each for each in chances if pocket_of(each) in position.pockets or is_zero(pocket_of(each))]
        settled = {each: unit.settle_stakes(((position.name, units * unit.cost),), each) for each in may_pay}
        return None if any(held for _, held in settled.values()) else {each: settled[each][0] for each in may_pay}

    def changes(positions: tuple[Position, ...], units: int) -> list[Cents]:
        totals = dict.fromkeys(chances, -units * unit.cost * len(positions))
        for position in positions:
            for outcome, returned in (returns(position, units) or {}).items():
                totals[outcome] += returned
        return list(totals.values())

    found: dict[object, Family] = {}
    for positions in _likeliest(unit, chances):
        name, cost = positions[0].name, unit.cost * len(positions)
        least, most = (
            placing.least[name],
            min(placing.most[name], placing.most_in_all // len(positions), richest // cost),
        )
        if returns(positions[0], 4) is None:
            continue
        # Half of an odd number of cents is rounded, so odd and even numbers of units then make separate families.
        stride = 1 if [2 * each for each in changes(positions, 1)] == changes(positions, 2) else 2
        for first in range(least, min(least + stride, most + 1)):
            shares = defaultdict(float, {(-first * cost, -stride * cost): 0.0})
            for chance, now, then in zip(
                chances.values(), changes(positions, first), changes(positions, first + stride), strict=True
            ):
                if chance:
                    shares[now, then - now] += chance
            results = tuple(Result(chance, *change) for change, chance in shares.items())
            if any(result.first > 0 for result in results):
                family = _useful(Family(positions, range(first, most + 1, stride), results), farthest)
                found.setdefault((family.units, frozenset(_rounded(results))), family)
    return list(found.values())


def _useful(family: Family, farthest: Cents) -> Family:
    """Once every win reaches the goal, a larger bet only risks more."""
    _, gain, step = family.smallest_win
    return family._replace(units=family.units[: 1 + max(-((gain - farthest) // step), 0)])


def _rounded(results: tuple[Result, ...]) -> Iterator[Result]:
    return (result._replace(chance=round(result.chance, 14)) for result in results)


def _likeliest(unit: Unit, chances: Mapping[Outcome, float]) -> Iterator[tuple[Position, ...]]:
    """For each kind and each count, the positions that do not overlap and are likeliest to win."""
    weights: dict[Pocket, int] = defaultdict(int)
    for outcome, chance in chances.items():
        weights[pocket_of(outcome)] += round(chance * 1e15)
    for kind in Kind:
        positions = [position for position in unit.house.layout.values() if position.kind is kind]
        positions.sort(key=lambda spot: min(map(number_of, spot.pockets)))
        yield from _packings(tuple((spot, sum(weights[pocket] for pocket in spot.pockets)) for spot in positions))


@lru_cache(32)
def _packings(weighted: tuple[tuple[Position, int], ...]) -> list[tuple[Position, ...]]:
    """Walk down the cloth, keeping the heaviest choice for each count and each set of later pockets that it blocks."""
    best: dict[tuple[int, frozenset[Pocket]], tuple[int, tuple[Position, ...]]] = {(0, frozenset()): (0, ())}
    for nth, (position, weight) in enumerate(weighted):
        later = frozenset().union(*(each.pockets for each, _ in weighted[nth + 1 :]))
        options = list(best.items())
        options += [
            ((count + 1, blocked | position.pockets), (total + weight, (*chosen, position)))
            for (count, blocked), (total, chosen) in best.items()
            if blocked.isdisjoint(position.pockets)
        ]
        best = {}
        for (count, blocked), option in options:
            key = (count, blocked & later)
            if key not in best or option[0] > best[key][0]:
                best[key] = option
    return [chosen for _, chosen in best.values() if chosen]
