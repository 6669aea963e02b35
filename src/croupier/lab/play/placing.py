"""How the bets that a system chooses are laid on the cloth, within the house's limits and the money."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from croupier.lab.play.unit import Unit
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.strategy import Bets
from croupier.rules.money import short
from croupier.rules.odds import kind_edges

# The units on each position, in the order in which they were first named.
Totals: TypeAlias = Mapping[str, int]


class Placing:
    """By position: the `least` and the `most` units that it takes, and its house edge in `parts` of `whole`."""

    def __init__(self, unit: Unit) -> None:
        self._unit, house, cost = unit, unit.house, unit.cost
        edges, kinds = kind_edges(house, unit.choice), {name: spot.kind for name, spot in house.layout.items()}
        self.least = {name: -(-house.limits[kind].minimum // cost) for name, kind in kinds.items()}
        self.most = {name: house.limits[kind].maximum // cost for name, kind in kinds.items()}
        self.most_in_all = sum(self.most.values()) if house.round_maximum is None else house.round_maximum // cost
        self.whole = lcm(*(edge.denominator for edge in edges.values()))
        self.parts = {
            name: edges[kind].numerator * self.whole // edges[kind].denominator for name, kind in kinds.items()
        }

    def totals(self, bets: Bets) -> Totals:
        totals: dict[str, int] = {}
        for units, pattern in bets:
            for position, chips in pattern.parts:
                totals[position.name] = totals.get(position.name, 0) + units * chips
        for name, units in totals.items():
            if min(units, self.most[name], self.most_in_all) < self.least[name]:
                raise Misuse(self._not_taken(name, units))
        return totals

    def capped(self, totals: Totals) -> Totals:
        return self.as_far_as({name: min(units, self.most[name]) for name, units in totals.items()}, self.most_in_all)

    def as_far_as(self, totals: Totals, left: int) -> Totals:
        """In order, as far as so many units go. What would be under its minimum is left out."""
        placed = {}
        for name, wanted in totals.items():
            if (units := min(wanted, left)) >= self.least[name]:
                placed[name], left = units, left - units
        return placed

    def due(self, totals: Totals) -> int:
        """The house's share of these stakes on average, in units, times `whole`."""
        return sum(units * self.parts[name] for name, units in totals.items())

    def edge(self, due: int, staked: int) -> Fraction:
        """The house edge on stakes of so many cents in all."""
        return Fraction(due * self._unit.cost, staked * self.whole) if staked else self._unit.edge

    def _not_taken(self, name: str, units: int) -> str:
        house, cost = self._unit.house, self._unit.cost
        limit = house.limits[house.layout[name].kind]
        if units < self.least[name]:
            return (
                f"That makes {short(units * cost)} on {name}, where the minimum is {short(limit.minimum)}. Bet more "
                "units, or raise --unit."
            )
        most = min(limit.maximum, house.round_maximum or limit.maximum)
        return (
            f"No whole number of units of {short(cost)} is within the limits on {name}, {short(limit.minimum)} to "
            f"{short(most)}. Change --unit."
        )
