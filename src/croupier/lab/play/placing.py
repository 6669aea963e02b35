"""How the bets that a system chooses are laid on the cloth, within the house's limits and the money."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from croupier.lab.play.outcomes import Outcomes
from croupier.lab.play.unit import Unit
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.strategy import Bets
from croupier.remark import Remark
from croupier.rules.money import short

# The units on each position, in the order in which they were first named.
Totals: TypeAlias = Mapping[str, int]

# The edges on a biased wheel can have huge denominators, so they are rounded to this many parts.
_FINEST = 1 << 30


class Placing:
    """The house's limits and its edge on each position, in the units of one system.

    `least` and `most` are the units that each position takes. Its edge is `parts` out of `whole`, so that the edges on
    a session's stakes can be added up in whole numbers.
    """

    def __init__(self, unit: Unit, outcomes: Outcomes) -> None:
        self._unit, house, cost = unit, unit.house, unit.cost
        self.edges = outcomes.edges(house, unit.choice)
        kinds = {name: position.kind for name, position in house.layout.items()}
        self.least = {name: -(-house.limits[kind].minimum // cost) for name, kind in kinds.items()}
        self.most = {name: house.limits[kind].maximum // cost for name, kind in kinds.items()}
        self.most_in_all = sum(self.most.values()) if house.round_maximum is None else house.round_maximum // cost
        self.whole = min(lcm(*(edge.denominator for edge in self.edges.values())), _FINEST)
        self.parts = {name: round(edge * self.whole) for name, edge in self.edges.items()}

    def totals(self, bets: Bets) -> Totals:
        """Add the bets up by position. A total that cannot be made to fit the limits is a `Misuse`."""
        totals: dict[str, int] = {}
        for units, pattern in bets:
            for position, chips in pattern.parts:
                totals[position.name] = totals.get(position.name, 0) + units * chips
        for name, units in totals.items():
            if min(units, self.most[name], self.most_in_all) < self.least[name]:
                raise Misuse(self._not_taken(name, units))
        return totals

    def capped(self, totals: Totals) -> Totals:
        """Cut the totals to each position's maximum, and to any maximum for the round."""
        return self.as_far_as({name: min(units, self.most[name]) for name, units in totals.items()}, self.most_in_all)

    def as_far_as(self, totals: Totals, left: int) -> Totals:
        """Place the totals in order until `left` units are used, leaving out any that would be under its minimum."""
        placed = {}
        for name, wanted in totals.items():
            if (units := min(wanted, left)) >= self.least[name]:
                placed[name], left = units, left - units
        return placed

    def due(self, totals: Totals) -> int:
        """The house's share of these stakes on average, in units, times `whole`."""
        return sum(units * self.parts[name] for name, units in totals.items())

    def edge(self, due: int, staked: int) -> Fraction:
        """The house edge on stakes of so many cents in all. With no stakes, it is the edge on one unit."""
        unit = self._unit
        if staked:
            return Fraction(due * unit.cost, staked * self.whole)
        return sum((self.edges[name] * stake for name, stake in unit.stakes.items()), Fraction()) / unit.cost

    def _not_taken(self, name: str, units: int) -> Remark:
        house, cost = self._unit.house, self._unit.cost
        limit = house.limits[house.layout[name].kind]
        if units < self.least[name]:
            return Remark("unit.under_minimum", stake=short(units * cost), bet=name, minimum=short(limit.minimum))
        most = min(limit.maximum, house.round_maximum or limit.maximum)
        return Remark("unit.never_fits", unit=short(cost), bet=name, minimum=short(limit.minimum), maximum=short(most))
