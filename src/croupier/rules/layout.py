"""Every position on the cloth."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from croupier.rules.wheel import RED, Pocket, Wheel, rank


class Kind(StrEnum):
    """A kind of position. Those of one kind share their payout and their limits."""

    STRAIGHT = "straight"
    SPLIT = "split"
    STREET = "street"
    CORNER = "corner"
    FIVE_NUMBER = "five-number"
    SIX_LINE = "six-line"
    DOZEN = "dozen"
    COLUMN = "column"
    EVEN_CHANCE = "even-chance"

    @property
    def covers(self) -> int:
        return _COVERS[self]

    @property
    def usually_pays(self) -> int:
        """What one chip wins unless the house says otherwise: as if the wheel had 36 pockets, rounded down."""
        return 36 // self.covers - 1

    @property
    def inside(self) -> bool:
        return self.covers <= 6


_COVERS = dict(zip(Kind, (1, 2, 3, 4, 5, 6, 12, 12, 18), strict=True))
_INSIDE = {kind.covers: kind for kind in Kind if kind.inside}


@dataclass(frozen=True, slots=True)
class Position:
    """A place on the cloth where one chip can lie, and the pockets that it wins on."""

    name: str
    kind: Kind
    pockets: frozenset[Pocket]


@cache
def layout(wheel: Wheel) -> Mapping[str, Position]:
    """The positions of a wheel's layout by name, from straight-ups to even chances."""
    groups = [name.split("/") for name in (*wheel.zeros, *wheel.touching_zero)]
    groups += [[str(number) for number in group] for group in _grid()]
    inside = [Position(inside_name(group), _INSIDE[len(group)], frozenset(group)) for group in sorted(groups, key=len)]
    return {position.name: position for position in (*inside, *_outside())}


def kinds(wheel: Wheel) -> list[Kind]:
    """The kinds of position that a wheel's layout has."""
    return list(dict.fromkeys(position.kind for position in layout(wheel).values()))


def inside_name(pockets: Iterable[Pocket]) -> str:
    return "/".join(sorted(pockets, key=rank))


def _grid() -> Iterator[Iterable[int]]:
    """The inside positions among 1 to 36, each found from its lowest number."""
    for n in range(1, 37):
        beside, below, starts_row = n % 3 != 0, n <= 33, n % 3 == 1
        yield (n,)
        if beside:
            yield (n, n + 1)
        if below:
            yield (n, n + 3)
        if beside and below:
            yield (n, n + 1, n + 3, n + 4)
        if starts_row:
            yield range(n, n + 3)
        if starts_row and below:
            yield range(n, n + 6)


def _outside() -> Iterator[Position]:
    def position(name: str, kind: Kind, numbers: Iterable[int | str]) -> Position:
        return Position(name, kind, frozenset(map(str, numbers)))

    for nth in (1, 2, 3):
        yield position(f"dozen {nth}", Kind.DOZEN, range(12 * nth - 11, 12 * nth + 1))
    for nth in (1, 2, 3):
        yield position(f"column {nth}", Kind.COLUMN, range(nth, 37, 3))
    yield position("red", Kind.EVEN_CHANCE, RED)
    yield position("black", Kind.EVEN_CHANCE, (n for n in range(1, 37) if str(n) not in RED))
    yield position("odd", Kind.EVEN_CHANCE, range(1, 37, 2))
    yield position("even", Kind.EVEN_CHANCE, range(2, 37, 2))
    yield position("low", Kind.EVEN_CHANCE, range(1, 19))
    yield position("high", Kind.EVEN_CHANCE, range(19, 37))
