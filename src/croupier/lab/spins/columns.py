"""A table's columns, judged by their first rows, and which of them holds the spins.

How evenly the values fall never chooses between two columns, since that would throw away the bias of a wheel.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase

from croupier.lab.spins import headers
from croupier.lab.spins.cells import Content, colour_in, content_of, number_in, pocket_in, values_in
from croupier.lab.spins.reading import Cells, Undecided, Way, cited, listed
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, colour

_SERIAL = re.compile(r"\D{0,20}(\d{1,18})\D{0,2}")


class Column:
    """One column of the sample: its name in the header, and its cells.

    `content` is what most of its filled cells hold, and it `is_steady` if nearly every row has that.
    """

    def __init__(self, index: int, name: str, cells: Cells) -> None:
        self.index, self.name, self.cells = index, name, cells
        self.filled = [cell for cell in cells if content_of(cell) != "blank"]
        self.pockets = list(filter(None, map(pocket_in, self.filled)))
        self.content: Content = max(
            held := Counter(map(content_of, self.filled)), key=held.__getitem__, default="blank"
        )
        self.is_steady = held[self.content] >= 0.8 * len(cells)

    @property
    def label(self) -> Remark | int:
        """What messages call it: its name, or else its number."""
        return cited(self.name) if self.name else self.index + 1

    @cached_property
    def common(self) -> set[str]:
        """The values that it has more than twice."""
        return {cell for cell, count in Counter(self.filled).items() if count > 2}

    def says(self, meaning: re.Pattern[str]) -> bool:
        return headers.says(self.name, meaning)

    @cached_property
    def is_counter(self) -> bool:
        return self.content in ("number", "word") and counts(list(map(serial_in, self.filled)))

    @property
    def is_plain(self) -> bool:
        """Whether it is a counter, a constant, or a flag such as a dozen's number."""
        seen, is_long = {pocket_in(cell) or cell for cell in self.filled}, len(self.filled) > 11
        return self.is_counter or (
            len(self.filled) > 1 and (len(seen) == 1 or seen <= set("0123"[: 4 if is_long else 2]))
        )

    @property
    def has_pockets(self) -> bool:
        """Whether its cells are pockets, but for a few that may be mistyped."""
        return len(self.pockets) > 0.7 * len(self.filled)

    @cached_property
    def holds_lists(self) -> bool:
        """Whether its cells are lists of pockets, such as `8,16,17`."""
        if self.content not in ("word", "number") or self.has_pockets:
            return False
        lists = [list(map(bool, map(pocket_in, values_in(cell[:400])))) for cell in self.filled[:50]]
        is_long = sum(sum(each) > 2 for each in lists) > 0.3 * len(lists)
        return is_long and sum(map(sum, lists)) > 0.7 * sum(map(len, lists))

    @property
    def could_be_spins(self) -> bool:
        """Whether its values could be spins, whatever its name says."""
        return self.holds_lists or (self.has_pockets and not self.is_plain)


def serial_in(cell: str) -> float | None:
    """The number in `17` or in `spin:17`."""
    return float(match[1]) if (match := _SERIAL.fullmatch(cell)) else number_in(cell)


def counts(values: list[float | None]) -> bool:
    """Whether numbers are a counter's: they mostly step by one, or run one way for too long to do so by chance."""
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
    """The column that `--column` asks for by its name, its number or its letter."""
    places = {str(each.index + 1): each for each in columns} | dict(zip(ascii_lowercase, columns, strict=False))
    names = {headers.words(each.name): each for each in reversed(columns)} | {each.name: each for each in columns}
    if wanted and (
        found := names.get(wanted) or names.get(headers.words(wanted) or wanted) or places.get(wanted.lower())
    ):
        return found
    raise Refusal("no_such_column", column=cited(wanted), all=listed(each.label for each in columns))


def ways_to(offered: list[Column], columns: list[Column]) -> list[Way]:
    """Each column by its name, or by its number where the name would give another."""
    named = [each for each in offered if each.name not in ("", "all") and column_named(columns, each.name) is each]
    return [Way("column", each.name if each in named else str(each.index + 1)) for each in offered]


def spin_columns(columns: list[Column], *, is_log: bool) -> list[Column]:
    """The column that the header names, or else the columns of a card, or else the only one that could be spins."""
    could = [each for each in columns if each.could_be_spins and not _is_named_otherwise(each)]
    numbers = [each for each in columns if each.content == "number" and not _is_named_otherwise(each)]
    named = [
        each
        for each in columns
        if (each in numbers or each in could)
        and each.says(headers.SPINS)
        and not each.is_counter
        and not each.says(headers.MAYBE_OTHER)
    ]
    if len(winning := [each for each in named if each.says(headers.WINNING)]) == 1:
        return winning
    shades = [each for each in columns if each.content == "colour"]
    agreeing = [each for each in could if len(each.pockets) > 11 and any(_agree(each, by) for by in shades)]
    chosen = [each for each in named if each in could]
    if len(chosen) == 1 and (not agreeing or chosen[0] in agreeing):
        return chosen
    if card := _card([each for each in columns if not _is_named_otherwise(each)]):
        return card
    usual = [each for each in could if is_log and 2 * len(each.filled) > max(len(other.filled) for other in could)]
    if usual and len({tuple(map(bool, each.cells)) for each in usual}) == 1:
        return usual[-1:]  # In a log, the spin is the last labelled number of the lines that have any.
    if len(agreeing) == 1 and len(chosen) != 1:
        return agreeing
    could += [each for each in named if each not in could]
    if len(could) > 1:
        # The likeliest comes first, since the advice gives it as an example.
        could.sort(key=lambda each: (each not in agreeing, each not in named, each.holds_lists))
        refusal = Undecided("several_columns", all=listed(each.label for each in could))
        ways = ways_to(could, columns)
        if any(each.holds_lists for each in could):
            raise refusal.offering(Remark("spins.advice.column", first=could[0].label), *ways)
        raise refusal.offering(Remark("spins.advice.column_or_all", first=could[0].label), *ways, Way("column", "all"))
    # If none could be spins, the likeliest is read, so that its own values show what is wrong.
    typed = [each for each in numbers if each.says(headers.SPINS) and len(each.pockets) == len(each.cells)]
    others = [each for each in numbers if not each.is_counter and each.pockets and not each.has_pockets]
    return could or typed[:1] or (others if len(others) == 1 else [])


def _is_named_otherwise(column: Column) -> bool:
    """Whether the header calls a column something else, such as a stake, a guess or a list of lucky numbers."""
    return column.says(headers.MAYBE_OTHER if column.holds_lists else headers.OTHER)


def _agree(numbers: Column, shades: Column) -> bool:
    """Whether a column of colours gives the colours of these numbers, but for a few mistakes."""
    return 20 * wrong_colours(numbers, shades) <= len(numbers.pockets) and shades.is_steady


def wrong_colours(numbers: Column, shades: Column) -> int:
    pairs = zip(map(pocket_in, numbers.cells), map(colour_in, shades.cells), strict=True)
    return sum(colour(pocket) != shade for pocket, shade in pairs if pocket and shade)


def _card(columns: list[Column]) -> list[Column]:
    """The columns of a casino's card. Each has the numbers of one colour, and every row fills one of them."""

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
