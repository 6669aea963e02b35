"""Patterns of chips: a single position, or a call bet that spreads over several."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from croupier.rules.house import CallBet, HouseRules
from croupier.rules.layout import Kind, Position, layout
from croupier.rules.refusal import IllegalBet
from croupier.rules.wheel import HIGHEST, Pocket, Wheel, colour, rank

Family: TypeAlias = Literal[
    "position", "house", "series", "en-plein", "final", "final-cheval", "figure", "pair", "neighbours", "complete"
]

USUAL_WIDTH = 2
WIDTHS = range(1, 10)
FINALS_A_CHEVAL = tuple((low, low + step) for step in (1, 3) for low in range(10) if (low, step) != (9, 1))
FIGURES = ("red splits", "black splits", "snake")
PAIRS = ("dozens 1/2", "dozens 2/3", "columns 1/2", "columns 2/3")
_SNAKE = (1, 5, 9, 12, 14, 16, 19, 23, 27, 30, 32, 34)


@dataclass(frozen=True)
class Pattern:
    """A bet's printed name, and the number of chips that it puts on each position."""

    name: str
    parts: tuple[tuple[Position, int], ...]
    family: Family = "position"

    @cached_property
    def chips(self) -> int:
        return sum(chips for _, chips in self.parts)

    @cached_property
    def pockets(self) -> frozenset[Pocket]:
        return frozenset(pocket for position, _ in self.parts for pocket in position.pockets)


def single(position: Position) -> Pattern:
    return Pattern(position.name, ((position, 1),))


def own(wheel: Wheel, call: CallBet) -> Pattern:
    return Pattern(call.name, tuple((layout(wheel)[name], chips) for name, chips in call.parts), "house")


def series(wheel: Wheel, name: str) -> Pattern:
    if name not in wheel.series:
        raise IllegalBet("single_zero_only", bet=name)
    return _spread(wheel, name, "series", wheel.series[name])


def en_plein(wheel: Wheel, name: str) -> Pattern:
    return _spread(wheel, f"{name} en plein", "en-plein", sorted(series(wheel, name).pockets, key=rank))


def neighbours(wheel: Wheel, pocket: Pocket, width: int = USUAL_WIDTH) -> Pattern:
    if width not in WIDTHS:
        raise IllegalBet(
            "neighbours_width",
            width=width,
            nearest=neighbours(wheel, pocket, min(max(width, WIDTHS[0]), WIDTHS[-1])).name,
        )
    name = f"neighbours {pocket}" + ("" if width == USUAL_WIDTH else f" by {width}")
    return _spread(wheel, name, "neighbours", wheel.around(pocket, width))


def final(wheel: Wheel, digit: int) -> Pattern:
    return _spread(wheel, f"final {digit}", "final", _on(wheel, range(digit, HIGHEST + 1, 10)))


def final_a_cheval(wheel: Wheel, low: int, high: int) -> Pattern:
    if (low, high) not in FINALS_A_CHEVAL:
        raise IllegalBet("final_pair", bet=f"{low}/{high}")
    chips: list[str] = []
    for tens in range(0, HIGHEST, 10):
        split = f"{low + tens}/{high + tens}"
        chips += [split] if split in layout(wheel) else _on(wheel, (low + tens, high + tens))
    return _spread(wheel, f"final {low}/{high}", "final-cheval", chips)


def figure(wheel: Wheel, name: str) -> Pattern:
    """One of `FIGURES`."""
    if name == "snake":
        return _spread(wheel, name, "figure", _on(wheel, _SNAKE))
    splits = (spot for spot in layout(wheel).values() if spot.kind is Kind.SPLIT)
    alike = (spot.name for spot in splits if set(map(colour, spot.pockets)) == {name.split()[0]})
    return _spread(wheel, name, "figure", alike)


def pair(wheel: Wheel, name: str) -> Pattern:
    """One of `PAIRS`, the French bets on 24 numbers."""
    plural, numbers = name.split()
    return _spread(wheel, name, "pair", (f"{plural[:-1]} {nth}" for nth in numbers.split("/")))


def complete(wheel: Wheel, pocket: Pocket) -> Pattern:
    covering = (spot for spot in layout(wheel).values() if spot.kind.inside and pocket in spot.pockets)
    return Pattern(f"complete {pocket}", tuple((spot, spot.kind.covers) for spot in covering), "complete")


def call_bets(house: HouseRules) -> Iterator[Pattern]:
    """Every call bet of a house, with neighbours at the usual width."""
    wheel = house.wheel
    yield from (own(wheel, call) for call in house.call_bets)
    yield from (make(wheel, name) for make in (series, en_plein) for name in wheel.series)
    yield from (final(wheel, digit) for digit in range(10))
    yield from (final_a_cheval(wheel, *ends) for ends in FINALS_A_CHEVAL)
    yield from (figure(wheel, name) for name in FIGURES)
    yield from (pair(wheel, name) for name in PAIRS)
    yield from (make(wheel, pocket) for make in (neighbours, complete) for pocket in wheel.pockets)


def _on(wheel: Wheel, numbers: Iterable[int]) -> list[Pocket]:
    return [pocket for pocket in map(str, numbers) if pocket in wheel.pockets]


def _spread(wheel: Wheel, name: str, family: Family, positions: Iterable[str]) -> Pattern:
    return Pattern(name, tuple((layout(wheel)[spot], chips) for spot, chips in Counter(positions).items()), family)
