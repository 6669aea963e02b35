"""A table's columns, judged by their first rows, and which of them holds the spins.

How evenly the values fall never chooses between two columns, since that would throw away the bias of a wheel.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase

from croupier.lab.spins import headers
from croupier.lab.spins.cells import Content, colour_in, content_of, number_in, pocket_in
from croupier.lab.spins.reading import Cells, Undecided, Way, listed
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, colour

_SERIAL = re.compile(r"\D{0,20}(\d{1,18})\D{0,2}")


class Column:
    def __init__(self, index: int, name: str, cells: Cells) -> None:
        self.index, self.name, self.cells = index, name, cells
        self.filled = [cell for cell in cells if content_of(cell) != "blank"]
        self.pockets = list(filter(None, map(pocket_in, self.filled)))
        self.content: Content = max(
            held := Counter(map(content_of, self.filled)), key=held.__getitem__, default="blank"
        )
        self.is_steady = held[self.content] >= 0.8 * len(cells)

    def __str__(self) -> str:
        return listed([self.name or self.index + 1])

    def says(self, meaning: re.Pattern[str]) -> bool:
        return headers.says(self.name, meaning)

    @cached_property
    def is_counter(self) -> bool:
        return self.content in ("number", "word") and counts(list(map(serial_in, self.filled)))

    @property
    def is_plain(self) -> bool:
        """A counter, a constant, or a flag, such as a dozen's number."""
        seen, is_long = {pocket_in(cell) or cell for cell in self.filled}, len(self.filled) > 11
        return self.is_counter or (
            len(self.filled) > 1 and (len(seen) == 1 or seen <= set("0123"[: 4 if is_long else 2]))
        )

    @property
    def has_pockets(self) -> bool:
        """All pockets, but for slips of the pen."""
        return len(self.pockets) > 0.7 * len(self.filled) and not self.says(headers.OTHER)


def serial_in(cell: str) -> float | None:
    """The number in `17` or in `spin:17`."""
    return float(match[1]) if (match := _SERIAL.fullmatch(cell)) else number_in(cell)


def counts(values: list[float | None]) -> bool:
    """Whether numbers count, up or down: by ones but for gaps and fresh starts, or for too long to be by chance."""
    numbers = [value for value in values if value is not None]
    steps = Counter(after - before for before, after in pairwise(numbers))
    if len(numbers) < max(2, 0.8 * len(values)):
        return False
    if len(numbers) < 5:
        return set(steps) in ({1}, {-1}) and not 1 < min(numbers) <= HIGHEST
    is_one_way = len(numbers) > 8 and (min(steps) > 0 or max(steps) < 0)
    is_shuffled = len(numbers) > 20 and len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1
    return is_one_way or is_shuffled or max(steps[1], steps[-1]) >= 0.7 * steps.total()


def column_named(columns: list[Column], wanted: str) -> Column:
    places = {str(each.index + 1): each for each in columns} | dict(zip(ascii_lowercase, columns, strict=False))
    names = {headers.words(each.name): each for each in reversed(columns)} | {each.name: each for each in columns}
    if wanted and (
        found := names.get(wanted) or names.get(headers.words(wanted) or wanted) or places.get(wanted.lower())
    ):
        return found
    raise Refusal(
        "no_such_column", "It has no column {column}. It has {all}.", column=listed([wanted]), all=listed(columns)
    )


def ways_to(offered: list[Column], columns: list[Column]) -> list[Way]:
    """Each column by its name, or by its number where the name would give another."""
    named = [each for each in offered if each.name not in ("", "all") and column_named(columns, each.name) is each]
    return [Way("column", each.name if each in named else str(each.index + 1)) for each in offered]


def spin_columns(columns: list[Column], *, is_log: bool) -> list[Column]:
    """The column that the header names, else the three of a card, else the only one that could be spins."""
    could = [each for each in columns if each.has_pockets and not each.is_plain]
    numbers = [each for each in columns if each.content == "number" and not each.says(headers.OTHER)]
    named = [each for each in numbers if each.says(headers.SPINS) and not each.is_counter]
    for chosen in ([each for each in named if each.says(headers.WINNING)], [each for each in named if each in could]):
        if len(chosen) == 1:
            return chosen
    if card := _card(columns):
        return card
    usual = [each for each in could if is_log and 2 * len(each.filled) > max(len(other.filled) for other in could)]
    if usual and len({tuple(map(bool, each.cells)) for each in usual}) == 1:
        return usual[-1:]  # The last labelled number of the lines that have any.
    could += [each for each in named if each not in could]
    shades = [each for each in columns if each.content == "colour"]
    if len(agreeing := [each for each in could if any(wrong_colours(each, by) == 0 for by in shades)]) == 1:
        could = agreeing if len(agreeing[0].pockets) > 11 else could
    if len(could) > 1:
        wording = (
            "Columns {all} could each hold the spins. Choose one, as in --column {first}, or give --column all if "
            "they all do."
        )
        refusal = Undecided("several_columns", wording, all=listed(could), first=str(could[0]))
        raise refusal.offering(*ways_to(could, columns), Way("column", "all"))
    # With none that could, the likeliest is read, so that its own values show what is wrong.
    typed = [each for each in numbers if each.says(headers.SPINS) and len(each.pockets) == len(each.cells)]
    others = [each for each in numbers if not each.is_counter and each.pockets and not each.has_pockets]
    return could or typed[:1] or others[:1] * (len(others) == 1)


def wrong_colours(numbers: Column, shades: Column) -> int:
    pairs = zip(map(pocket_in, numbers.cells), map(colour_in, shades.cells), strict=True)
    return sum(colour(pocket) != shade for pocket, shade in pairs if pocket and shade)


def _card(columns: list[Column]) -> list[Column]:
    """Columns of one colour each, of which every row fills one."""

    def is_one_colour(column: Column) -> bool:
        return column.has_pockets and max(Counter(map(colour, column.pockets)).values()) >= 0.8 * len(column.pockets)

    card = [each for each in columns if is_one_colour(each) and len(each.filled) < len(each.cells)]
    if len(card) < 2 or not 0.9 <= sum(len(each.filled) for each in card) / len(card[0].cells) <= 1.1:
        return []
    unused = [
        each
        for each in columns
        if not each.filled
        and (pocket_in(each.name) or colour_in(each.name) or card[0].index < each.index < card[-1].index)
    ]
    return sorted(card + unused, key=lambda each: each.index)
