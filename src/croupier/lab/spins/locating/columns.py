"""What a column's values say about it: could a wheel have produced them?"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from croupier.lab.spins.cells import Kind, colour_in, kind_of, number_in, pocket_in
from croupier.lab.spins.rows import Row
from croupier.rules.wheel import Pocket, Wheel, colour
from croupier.text import quoted

_POCKETS = len(Wheel.SINGLE_ZERO.pockets)


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    cells: Row
    """One for each of the first rows, empty or not."""
    threshold: float
    """A pattern rules out spins if spins would show it less often than this."""

    def __str__(self) -> str:
        return f'"{quoted(self.name)}"' if self.name else str(self.index + 1)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if kind_of(cell) is not Kind.BLANK and cell != "-"]

    @cached_property
    def kind(self) -> Kind:
        kinds = Counter(map(kind_of, self.filled))
        if kinds[Kind.NUMBER] and kinds[Kind.NUMBER] >= 0.4 * len(self.filled):
            return Kind.NUMBER
        return kinds.most_common(1)[0][0] if kinds else Kind.BLANK

    @cached_property
    def numbers(self) -> list[float]:
        read = (number_in(pocket_in(cell) or cell) for cell in self.filled)
        return [number for number in read if number is not None]

    @cached_property
    def pockets(self) -> list[Pocket]:
        return [pocket for pocket in map(pocket_in, self.filled) if pocket]

    @property
    def holds_pockets(self) -> bool:
        return self.kind is Kind.NUMBER and len(self.pockets) >= 0.75 * len(self.numbers)

    @cached_property
    def is_counter(self) -> bool:
        """Whether it goes up or down in order, as a counter does, even one that starts again each day."""
        steps = [after - before for before, after in pairwise(self.numbers)]
        if not steps or self.kind is not Kind.NUMBER:
            return False
        by_one = max(steps.count(1), steps.count(-1))
        chance = math.comb(len(steps), by_one) / _POCKETS**by_one if by_one >= len(steps) / 2 else 1.0
        if by_one == len(steps) and self.numbers[0] in (0, 1):
            chance /= _POCKETS / 2
        if any(steps) and (min(steps) >= 0 or max(steps) <= 0):
            chance = min(chance, 2 * math.comb(_POCKETS + len(steps), len(steps) + 1) / _POCKETS ** (len(steps) + 1))
        return chance < self.threshold

    @cached_property
    def is_narrow(self) -> bool:
        """Whether it keeps to too few values, as flags, dozens and stakes do."""
        if not self.pockets:
            return False
        count, different, top = len(self.pockets), len(set(self.pockets)), max(map(int, self.pockets)) + 1
        few = math.comb(_POCKETS + 1, different) * (different / _POCKETS) ** count
        low = (top / _POCKETS) ** count
        # A wheel that is only biased, or lacks a pocket or two, is still a wheel.
        return different <= 31 and min(few, low) < self.threshold / 10

    @cached_property
    def drifts(self) -> bool:
        """Whether each value stays near the last, as a bankroll or a day of the month does."""
        near = sum(abs(after - before) <= 2 for before, after in pairwise(self.numbers))
        steps = len(self.numbers) - 1
        return near > 0.75 * steps > 0 and math.comb(steps, near) * (5 / _POCKETS) ** near < self.threshold / 10

    @property
    def may_be_spins(self) -> bool:
        return self.holds_pockets and not (self.is_counter or self.is_narrow or self.drifts)

    @cached_property
    def one_colour(self) -> str | None:
        """The colour of its numbers if they have only one, zeros aside, as on a side of a casino's card."""
        shades = Counter(shade for shade in map(colour, self.pockets) if shade != "green")
        if not shades:
            return "green" if self.pockets else None
        shade, count = shades.most_common(1)[0]
        return shade if count >= 0.9 * shades.total() else None

    @property
    def lists_each_pocket(self) -> bool:
        return len(self.cells) == len(set(self.pockets)) >= _POCKETS

    def colour_clashes(self, colours: "Column") -> tuple[int, int]:
        """In how many rows the colour is not this column's number's, and in how many both are given."""
        pairs = zip(map(pocket_in, self.cells), map(colour_in, colours.cells), strict=True)
        wrong = [colour(pocket) != shade for pocket, shade in pairs if pocket and shade]
        return sum(wrong), len(wrong)


def columns_of(header: Row, body: list[Row]) -> list[Column]:
    width = max(len(header), *map(len, body), 0)
    # A header already says that this is a table. Without one, any of many columns may look odd by chance.
    threshold = 0.01 if header else 0.0001 / max(width, 1)
    return [Column(at, _cell(header, at), [_cell(row, at) for row in body], threshold) for at in range(width)]


def _cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""
