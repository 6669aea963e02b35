"""A house's rules, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from croupier.rules.layout import Kind, Position, layout
from croupier.rules.lucky import LuckyRules
from croupier.rules.money import LARGEST_AMOUNT, Cents
from croupier.rules.wheel import Wheel

ZeroRule: TypeAlias = Literal["lose", "half", "prison", "choice"]
SecondZero: TypeAlias = Literal["hold", "split", "halve", "lose"]
Chips: TypeAlias = Literal["value", "colour"]
Direction: TypeAlias = Literal["clockwise", "counter-clockwise"]
Rotor: TypeAlias = Literal["alternates", "clockwise", "counter-clockwise"]
ClothLayout: TypeAlias = Literal["american", "french"]
ClothWords: TypeAlias = Literal["en", "fr"]
Closes: TypeAlias = Literal["three-laps", "at-the-drop"]
Marker: TypeAlias = Literal["dolly", "rake"]
PaysBy: TypeAlias = Literal["player", "bet"]

# A lifted maximum is the largest amount that Croupier reads, so arithmetic on limits needs no special case.
NO_MAXIMUM: Cents = LARGEST_AMOUNT


@dataclass(frozen=True, slots=True)
class Limit:
    """The least and the most that one player may have on one position."""

    minimum: Cents
    maximum: Cents

    @property
    def has_maximum(self) -> bool:
        return self.maximum < NO_MAXIMUM


@dataclass(frozen=True, slots=True)
class CallBet:
    """A call bet of a house's own: its name, and the number of chips on each position."""

    name: str
    parts: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """All that makes one house differ from another.

    The fields are the keys of a house file, which docs/houses.md describes. `cloth_layout` is the key `layout`.
    A room's log holds its houses whole, so a new field needs a default that deals as earlier releases did.
    """

    name: str
    title: str
    wheel: Wheel
    zero: ZeroRule
    second_zero: SecondZero | None
    chips: Chips
    colour_sets: int
    accepts_proof: bool
    smallest_chip: Cents
    limits: Mapping[Kind, Limit]
    round_maximum: Cents | None
    rotor: Rotor
    fewest_laps: int | None
    calls: str
    cloth: ClothWords
    notes: tuple[str, ...]
    pays: Mapping[Kind, int]
    call_bets: tuple[CallBet, ...] = ()
    denominations: tuple[Cents, ...] = ()
    cloth_layout: ClothLayout = "american"
    closes: Closes = "three-laps"
    marker: Marker = "dolly"
    marks_first: bool = False
    pays_by: PaysBy = "player"
    lucky: LuckyRules | None = None

    def __hash__(self) -> int:
        return hash((self.name, self.wheel.name, self.zero, self.second_zero))

    @property
    def layout(self) -> Mapping[str, Position]:
        return layout(self.wheel)

    @property
    def minimum(self) -> Cents:
        """The table minimum: the least that can go on a number."""
        return self.limits[Kind.STRAIGHT].minimum

    @property
    def calls_fixed(self) -> bool:
        """Whether the dealer speaks `calls` to everybody. English is only the default, and gives way to a player's."""
        return self.calls != "en"

    def heard_in(self, language: str) -> "HouseRules":
        """This house as somebody who reads that language hears its dealer."""
        return self if self.calls_fixed else replace(self, calls=language)

    def direction(self, round_number: int) -> Direction:
        """The way the rotor turns in a round. The ball runs against it."""
        if self.rotor != "alternates":
            return self.rotor
        return "counter-clockwise" if round_number % 2 else "clockwise"
