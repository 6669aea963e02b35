"""Patterns of chips: a single position, or a call bet that spreads over several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from croupier.rules.layout import Position, layout
from croupier.rules.refusal import IllegalBet
from croupier.rules.wheel import Pocket, Wheel

USUAL_WIDTH = 2
WIDTHS = range(1, 10)

# A position named twice takes two chips.
SERIES = {
    "voisins": "0/2/3 0/2/3 4/7 12/15 18/21 19/22 25/26/28/29 25/26/28/29 32/35",
    "tiers": "5/8 10/11 13/16 23/24 27/30 33/36",
    "orphelins": "1 6/9 14/17 17/20 31/34",
    "zero-game": "0/3 12/15 26 32/35",
}


@dataclass(frozen=True)
class Pattern:
    name: str
    parts: tuple[tuple[Position, int], ...]

    @cached_property
    def chips(self) -> int:
        return sum(chips for _, chips in self.parts)


def single(position: Position) -> Pattern:
    return Pattern(position.name, ((position, 1),))


def series(wheel: Wheel, name: str) -> Pattern:
    if wheel is not Wheel.SINGLE_ZERO:
        raise IllegalBet("single_zero_only", "{bet} exists only on a single-zero wheel.", bet=name)
    return _spread(wheel, name, SERIES[name].split())


def neighbours(wheel: Wheel, pocket: Pocket, width: int = USUAL_WIDTH) -> Pattern:
    if width not in WIDTHS:
        raise IllegalBet(
            "neighbours_width",
            "Neighbours run from 1 to 9 a side, not {width}.",
            width=width,
            nearest=neighbours(wheel, pocket, min(max(width, WIDTHS[0]), WIDTHS[-1])).name,
        )
    name = f"neighbours {pocket}" + ("" if width == USUAL_WIDTH else f" by {width}")
    return _spread(wheel, name, wheel.around(pocket, width))


def final(wheel: Wheel, digit: int) -> Pattern:
    return _spread(wheel, f"final {digit}", map(str, range(digit, 37, 10)))


def complete(wheel: Wheel, pocket: Pocket) -> Pattern:
    covering = (spot for spot in layout(wheel).values() if spot.kind.inside and pocket in spot.pockets)
    return Pattern(f"complete {pocket}", tuple((spot, spot.kind.covers) for spot in covering))


def call_bets(wheel: Wheel) -> Iterator[Pattern]:
    """Every call bet of a wheel, with neighbours at the usual width."""
    if wheel is Wheel.SINGLE_ZERO:
        yield from (series(wheel, name) for name in SERIES)
    yield from (final(wheel, digit) for digit in range(10))
    yield from (neighbours(wheel, pocket) for pocket in wheel.pockets)
    yield from (complete(wheel, pocket) for pocket in wheel.pockets)


def _spread(wheel: Wheel, name: str, positions: Iterable[str]) -> Pattern:
    chips = list(positions)
    return Pattern(name, tuple((layout(wheel)[spot], chips.count(spot)) for spot in dict.fromkeys(chips)))
