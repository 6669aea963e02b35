"""One unit: the bet that a system multiplies, and what the house pays on it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from croupier.lab.play.outcomes import Outcome, lucky_in, pocket_of
from croupier.remark import Remark
from croupier.rules.house import HouseRules, Limit
from croupier.rules.layout import Kind
from croupier.rules.limits import place, spread, times_taken
from croupier.rules.money import LARGEST_AMOUNT, Cents, short
from croupier.rules.naming import pattern_named
from croupier.rules.notation import Item, read_slip
from croupier.rules.patterns import single
from croupier.rules.refusal import MalformedBet, Quoting, Refusal
from croupier.rules.settlement import Choice, settle
from croupier.text import quoted

# Positions, each with its stake.
Held: TypeAlias = tuple[tuple[str, Cents], ...]

_HAS_AMOUNT = re.compile(r"(?<![a-z])(on|sur)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Unit:
    """One unit of a system's bet, at its house. `cap` is the most units that the limits allow on one spin."""

    house: HouseRules
    choice: Choice
    text: str
    stakes: Mapping[str, Cents]
    cost: Cents
    cap: int

    def settle(self, units: int, outcome: Outcome) -> tuple[Cents, Held]:
        """What comes back from a bet of so many units, and what goes to prison."""
        return self._settle(self.times(units), outcome, False)

    def settle_stakes(self, stakes: Held, outcome: Outcome) -> tuple[Cents, Held]:
        """The same for any stakes at this house."""
        return self._settle(stakes, outcome, False)

    def times(self, units: int) -> Held:
        return tuple((name, stake * units) for name, stake in self.stakes.items())

    def release(self, held: Held, outcome: Outcome) -> tuple[Cents, Held]:
        """What comes back from prison, and what stays there."""
        return self._settle(held, outcome, True)

    @property
    def has_maximum(self) -> bool:
        """Whether the house limits the units at all. If it does not, `cap` only keeps amounts within bounds."""
        limits = (self.house.limits[self.house.layout[name].kind] for name in self.stakes)
        return self.house.round_maximum is not None or any(limit.has_maximum for limit in limits)

    @property
    def gain(self) -> Cents:
        """The smallest winning gain, or 0 if no pocket gains. Two units are settled, since they halve evenly."""
        gains = (self.settle(2, pocket)[0] // 2 - self.cost for pocket in self.house.wheel.pockets)
        return min((gain for gain in gains if gain > 0), default=0)

    def _settle(self, stakes: Held, outcome: Outcome, imprisoned: bool) -> tuple[Cents, Held]:
        house, layout, pocket, lucky = self.house, self.house.layout, pocket_of(outcome), lucky_in(outcome)
        settled = [
            (name, settle(house, layout[name], stake, pocket, self.choice, imprisoned, lucky)) for name, stake in stakes
        ]
        held = tuple((name, each.held) for name, each in settled if each.held)
        return sum(each.returned for _, each in settled), held


class Explained(Refusal):
    """Another refusal, with words around it that say which option or system it is about."""

    @property
    def remark(self) -> Remark:
        return self.cause


def read_unit(house: HouseRules, choice: Choice, on: str, times: Cents) -> Unit:
    """The bet of `--on`, multiplied by `--unit`, which is `times` in cents. With no amount, it has 1 on each chip."""
    items = [_scaled(item, times) for item in read_pattern(house, on, "--on")]
    text = "; ".join(map(str, items))
    try:
        stakes = place(house, items)
    except Refusal as refusal:
        raise explained(refusal, Remark("unit.not_taken", why=refusal.remark)) from None
    cost = sum(stakes.values())
    return Unit(house, choice, text, stakes, cost, times_taken(house, stakes, {})[-1])


def chip_unit(house: HouseRules, choice: Choice, cost: Cents) -> Unit:
    """The unit of a system that chooses its bets. Its cap and its gain are those of an even chance."""
    try:
        spread(Item(short(cost), single(house.layout["red"]), cost), house.smallest_chip)
    except Refusal as refusal:
        raise explained(refusal, Remark("unit.chip_not_taken", why=refusal.remark)) from None
    most = min(house.limits[Kind.EVEN_CHANCE].maximum, house.round_maximum or LARGEST_AMOUNT)
    return Unit(house, choice, short(cost), {"red": cost}, cost, most // cost)


def limited(house: HouseRules, max_bet: Cents) -> HouseRules:
    return replace(house, limits={kind: Limit(limit.minimum, max_bet) for kind, limit in house.limits.items()})


def explained(refusal: Refusal, remark: Remark) -> Refusal:
    """A refusal with the same code and details, whose message is this remark. It usually quotes the first message."""
    wider = Explained.__new__(Explained, str(remark))
    wider.code, wider.details, wider.cause = refusal.code, refusal.details | remark.details, remark
    return wider


def read_pattern(house: HouseRules, text: str, option: str) -> tuple[Item, ...]:
    if not text.strip():
        raise Refusal("no_bet.in_option", option=option)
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
        raise explained(refusal, Remark("simulation.bad_bet", option=option, why=refusal.remark)) from None


def _scaled(item: Item, times: Cents) -> Item:
    total, rest = divmod(item.total * times, 100)
    if rest:
        raise Refusal("finer_than_a_cent.unit", bet=quoted(item.typed), times=short(times))
    return Item(f"{short(total)} on {item.pattern.name}", item.pattern, total)
