"""The engine as programs see it: `Decimal` money, and no more names than they need."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self, get_args

from croupier.rules.announcements import result_call
from croupier.rules.house import HouseRules
from croupier.rules.house_file import DEFAULT_HOUSE, built_in_names, load_house
from croupier.rules.limits import place
from croupier.rules.money import Cents, decimal
from croupier.rules.notation import Item, read_slip
from croupier.rules.odds import Odds, slip_odds
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice, Fate, settle_prison, settle_stake
from croupier.rules.wheel import Pocket, rank
from croupier.text import quoted

__all__ = ["Bet", "House", "Odds", "Payout", "Settlement", "Slip", "checked_choice", "rules_of"]


@dataclass(frozen=True, slots=True)
class Bet:
    """A position on a house's layout, with its payout and limits."""

    name: str
    kind: str
    pockets: tuple[Pocket, ...]
    pays: int
    minimum: Decimal
    maximum: Decimal


@dataclass(frozen=True, slots=True)
class Payout:
    """What one spin did to one stake. `returned` includes the stake."""

    pocket: Pocket
    bet: str
    stake: Decimal
    fate: Fate
    returned: Decimal
    imprisoned: Decimal


@dataclass(frozen=True, slots=True)
class Settlement:
    """A slip after its spins. `imprisoned` is what is still held after the last."""

    staked: Decimal
    returned: Decimal
    imprisoned: Decimal
    payouts: tuple[Payout, ...]


class Slip:
    """Bets that a house has accepted. Get one from `House.slip`; `str()` gives notation that reads back the same."""

    __slots__ = ("_house", "_items", "_stakes")

    def __init__(self, house: HouseRules, items: tuple[Item, ...]) -> None:
        self._house, self._items, self._stakes = house, items, place(house, items)

    @property
    def stakes(self) -> Mapping[str, Decimal]:
        """The total on each position, with call bets laid out."""
        return {position: decimal(stake) for position, stake in self._stakes.items()}

    @property
    def staked(self) -> Decimal:
        return decimal(sum(self._stakes.values()))

    def settle(self, pocket: Pocket | int, /, *later: Pocket | int, on_zero: Choice = "half") -> Settlement:
        """Settle on the first pocket. Later ones only resolve prison."""
        house, choice = self._house, checked_choice(on_zero)
        payouts: list[Payout] = []
        in_play: Mapping[str, Cents] = self._stakes
        returned: Cents = 0
        for nth, landed in enumerate([house.wheel.pocket(each) for each in (pocket, *later)]):
            settle = settle_prison if nth else settle_stake
            held = {}
            for name, stake in in_play.items():
                outcome = settle(house, house.layout[name], stake, landed, choice)
                payouts.append(
                    Payout(landed, name, decimal(stake), outcome.fate, decimal(outcome.returned), decimal(outcome.held))
                )
                returned += outcome.returned
                if outcome.held:
                    held[name] = outcome.held
            in_play = held
        return Settlement(self.staked, decimal(returned), decimal(sum(in_play.values())), tuple(payouts))

    def odds(self, *, on_zero: Choice = "half") -> Odds:
        return slip_odds(self._house, self._stakes, checked_choice(on_zero))

    def __str__(self) -> str:
        return "; ".join(map(str, self._items))

    def __repr__(self) -> str:
        return f"<Slip {str(self)!r} at {self._house.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slip) and (self._house, self._stakes) == (other._house, other._stakes)

    def __hash__(self) -> int:
        return hash((self._house, frozenset(self._stakes.items())))


@dataclass(frozen=True, slots=True, repr=False)
class House:
    """One casino's way of dealing: its wheel, its zero rule and its limits. Get one from `House.load`."""

    _rules: HouseRules

    def __post_init__(self) -> None:
        if not isinstance(self._rules, HouseRules):
            raise TypeError('Get a house from House.load, as in House.load("french").')

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str] = DEFAULT_HOUSE) -> Self:
        """A built-in house by name, or a user's own from a TOML file."""
        return cls(load_house(name_or_path))

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the built-in houses."""
        return built_in_names()

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def pockets(self) -> tuple[Pocket, ...]:
        """The wheel's pockets, clockwise from 0."""
        return self._rules.wheel.pockets

    @property
    def bets(self) -> tuple[Bet, ...]:
        """Every position on the layout."""
        limits = self._rules.limits
        return tuple(
            Bet(
                spot.name,
                spot.kind.value,
                tuple(sorted(spot.pockets, key=rank)),
                spot.kind.pays,
                decimal(limits[spot.kind].minimum),
                decimal(limits[spot.kind].maximum),
            )
            for spot in self._rules.layout.values()
        )

    def slip(self, notation: str) -> Slip:
        """Read bets such as `10 on red; 5 on 17/20`, or raise a `Refusal` that says why not."""
        return Slip(self._rules, read_slip(self._rules.wheel, notation))

    def call(self, pocket: Pocket | int) -> str:
        """What the dealer says when the ball lands in a pocket."""
        return result_call(self._rules.wheel.pocket(pocket), self._rules.calls)

    def __repr__(self) -> str:
        return f"<House {self.name}>"


def rules_of(house: House | str | os.PathLike[str]) -> HouseRules:
    """The rules behind any way in which a caller may name a house."""
    return house._rules if isinstance(house, House) else load_house(house)


def checked_choice(on_zero: Choice) -> Choice:
    if on_zero not in get_args(Choice):
        raise Refusal(
            "unknown_choice", 'The choice on zero is half or prison, not "{choice}".', choice=quoted(str(on_zero))
        )
    return on_zero
