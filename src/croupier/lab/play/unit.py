"""One unit: the bet that a system multiplies, and what the house pays on it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from croupier.rules.house import HouseRules, Limit
from croupier.rules.layout import Kind
from croupier.rules.limits import place, spread, times_taken
from croupier.rules.money import LARGEST_AMOUNT, Cents, short
from croupier.rules.naming import pattern_named
from croupier.rules.notation import Item, read_slip
from croupier.rules.odds import slip_odds
from croupier.rules.patterns import single
from croupier.rules.refusal import MalformedBet, Quoting, Refusal
from croupier.rules.settlement import Choice, settle
from croupier.rules.wheel import Pocket
from croupier.text import quoted

Held: TypeAlias = tuple[tuple[str, Cents], ...]

_HAS_AMOUNT = re.compile(r"(?<![a-z])(on|sur)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Unit:
    """A bet with its house. `cap` is the most units that the limits allow on one spin."""

    house: HouseRules
    choice: Choice
    text: str
    stakes: Mapping[str, Cents]
    cost: Cents
    cap: int

    def settle(self, units: int, pocket: Pocket) -> tuple[Cents, Held]:
        """What comes back from a bet of so many units, and what goes to prison."""
        return self._settle(self.times(units), pocket, False)

    def settle_stakes(self, stakes: Held, pocket: Pocket) -> tuple[Cents, Held]:
        """The same for any stakes at this house."""
        return self._settle(stakes, pocket, False)

    def times(self, units: int) -> Held:
        return tuple((name, stake * units) for name, stake in self.stakes.items())

    def release(self, held: Held, pocket: Pocket) -> tuple[Cents, Held]:
        """What comes back from prison, and what stays there."""
        return self._settle(held, pocket, True)

    @property
    def gain(self) -> Cents:
        """The smallest winning gain, or 0 if no pocket gains. Two units are settled, since they halve evenly."""
        gains = (self.settle(2, pocket)[0] // 2 - self.cost for pocket in self.house.wheel.pockets)
        return min((gain for gain in gains if gain > 0), default=0)

    @property
    def edge(self) -> Fraction:
        return slip_odds(self.house, self.stakes, self.choice).house_edge

    def _settle(self, stakes: Held, pocket: Pocket, imprisoned: bool) -> tuple[Cents, Held]:
        layout = self.house.layout
        outcomes = [
            (name, settle(self.house, layout[name], stake, pocket, self.choice, imprisoned)) for name, stake in stakes
        ]
        held = tuple((name, outcome.held) for name, outcome in outcomes if outcome.held)
        return sum(outcome.returned for _, outcome in outcomes), held


def read_unit(house: HouseRules, choice: Choice, on: str, times: Cents) -> Unit:
    """The pattern `on`, with each 1 of money in it made `times`. A bet that names no amount has 1 on each chip."""
    items = [_scaled(item, times) for item in read_pattern(house, on, "--on")]
    text = "; ".join(map(str, items))
    try:
        stakes = place(house, items)
    except Refusal as refusal:
        raise reworded(refusal, "The table does not take one unit. {why} Change --unit or --on.") from None
    cost = sum(stakes.values())
    return Unit(house, choice, text, stakes, cost, times_taken(house, stakes, {})[-1])


def chip_unit(house: HouseRules, choice: Choice, cost: Cents) -> Unit:
    """The unit of a system that chooses its bets. Its cap, its gain and its edge are those of an even chance."""
    try:
        spread(Item(short(cost), single(house.layout["red"]), cost), house.smallest_chip)
    except Refusal as refusal:
        raise reworded(refusal, "The table does not take one unit. {why} Change --unit.") from None
    most = min(house.limits[Kind.EVEN_CHANCE].maximum, house.round_maximum or LARGEST_AMOUNT)
    return Unit(house, choice, short(cost), {"red": cost}, cost, most // cost)


def limited(house: HouseRules, max_bet: Cents) -> HouseRules:
    return replace(house, limits={kind: Limit(limit.minimum, max_bet) for kind, limit in house.limits.items()})


def reworded(refusal: Refusal, wording: str, **details: str) -> Refusal:
    """The same refusal, with its own words as `why` in the wording."""
    return Refusal(refusal.code, wording, **{**refusal.details, **details, "why": str(refusal)})


def read_pattern(house: HouseRules, text: str, option: str) -> tuple[Item, ...]:
    if not text.strip():
        raise Refusal("no_bet", "{option} needs a bet, such as red.", option=option)
    try:
        if not _HAS_AMOUNT.search(text):
            # The whole text is first tried as one bet, so that 1,2,3 is the street.
            try:
                with Quoting(text):
                    pattern = pattern_named(house.wheel, text.strip(" ;,\n"), house.call_bets)
                return (Item(text, pattern, 100 * pattern.chips),)
            except MalformedBet:
                with suppress(Refusal):
                    return read_slip(house, text)
                raise
        return read_slip(house, text)
    except Refusal as refusal:
        raise reworded(refusal, "{option} {why}", option=option) from None


def _scaled(item: Item, times: Cents) -> Item:
    total, rest = divmod(item.total * times, 100)
    if rest:
        wording = '"{item}" times {times} is not a whole number of cents. Change --unit.'
        raise Refusal("finer_than_a_cent", wording, item=quoted(item.typed), times=short(times))
    return Item(f"{short(total)} on {item.pattern.name}", item.pattern, total)
