"""Telling the title and the header from the rows of data below them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from croupier.lab.spins.cells import Holds, colour_in, holds, is_blank, is_missing, number_in, pocket_in
from croupier.lab.spins.grid import WIDEST_TABLE, Grid, Row
from croupier.lab.spins.headings import names_spins
from croupier.lab.spins.stream import is_heading, spins_in

_LONGEST_TITLE = 40
# A first spin typed as `1O` or `l7` must not pass for a header.
_MISTYPED = re.compile(r"\d\d?\S|[lIoO]\d")


@dataclass(frozen=True)
class Outline:
    start: int
    """The first row of data."""
    header: Row
    title: Row
    """The last row above the data, whether or not it is a header."""
    body: list[Row]
    """The first rows of data, without the blank ones."""


def outline(grid: Grid) -> Outline:
    rows = [(at, row[: WIDEST_TABLE + 1]) for at, row in grid.sample() if not all(map(is_blank, row))]
    if grid.header is not None or grid.is_list:
        return Outline(0, grid.header or (), (), [row for _, row in rows])
    above = _rows_above([row for _, row in rows])
    title = rows[above - 1][1] if above else ()
    body = [row for _, row in rows[above:] if row != title and not is_heading(" ".join(row))]
    start = rows[above - 1][0] + 1 if above else 0
    return Outline(start, _as_header(title, body, grid), title, body)


def _rows_above(rows: list[Row]) -> int:
    """How many rows come before the data."""
    for index, row in enumerate(rows[:_LONGEST_TITLE]):
        if _heads_a_card(row) and not any(map(_is_mostly_numbers, rows[:index])):
            return index + 1
        if any(map(names_spins, row)) and not any(holds(cell) is Holds.NUMBER for cell in row):
            is_title = len(row) < min(map(len, rows[index + 1 : index + 4]), default=0) or _is_wordy(rows[index + 1 :])
            if not is_title and not any(map(_is_mostly_numbers, rows[:index])) and index <= len(rows) / 2:
                return index + 1
    usual = [_usual(column) for column in zip_longest(*rows[len(rows) // 2 :][:100], fillvalue="")]
    above = next((index for index, row in enumerate(rows) if _is_data(row, usual)), 0)
    return above + 1 if _numbers_the_columns(rows[above : above + 3]) else above


def _heads_a_card(row: Row) -> bool:
    """`Black, 0, Red`, whose 0 is no spin."""
    return {"black", "red"} <= set(map(colour_in, row)) and [pocket for pocket in map(pocket_in, row) if pocket] == [
        "0"
    ]


def _is_wordy(rows: list[Row]) -> bool:
    """Whether the first of these rows is itself a header."""
    if rows and _heads_a_card(rows[0]):
        return True
    if not rows or any(holds(cell) in (Holds.NUMBER, Holds.TIME) or is_missing(cell) for cell in rows[0]):
        return False
    return any(map(names_spins, rows[0])) or len(rows[0]) > 1


def _usual(column: Row) -> Holds:
    kinds = Counter(kind for kind in map(holds, column) if kind is not Holds.NOTHING)
    return kinds.most_common(1)[0][0] if kinds else Holds.NOTHING


def _is_mostly_numbers(row: Row) -> bool:
    filled = [cell for cell in row if not is_blank(cell)]
    return holds(filled[0]) is Holds.NUMBER and sum(holds(cell) is Holds.NUMBER for cell in filled) > len(filled) / 2


def _is_data(row: Row, usual: list[Holds]) -> bool:
    """Data has numbers, and no words where the rows further down have numbers or times."""
    if is_heading(" ".join(row)):
        return False
    if _is_mostly_numbers(row) or all(is_missing(cell) or _MISTYPED.fullmatch(cell) for cell in row if cell):
        return True
    kinds = [Holds.NUMBER if spins_in(cell) else holds(cell) for cell in row]
    if kinds.count(Holds.NUMBER) >= 4 and kinds.count(Holds.NUMBER) >= 0.75 * len(kinds):
        return True
    pairs = list(zip_longest(kinds, usual, fillvalue=Holds.NOTHING))
    if len(usual) > 1 and pairs[0][0] is pairs[0][1] and pairs[0][0] in (Holds.NUMBER, Holds.TIME):
        return len(row) > 1 or kinds[0] is Holds.NUMBER
    return Holds.NUMBER in kinds and not any(
        kind in (Holds.WORD, Holds.COLOUR)
        and (other in (Holds.NUMBER, Holds.TIME) or (at == 0 and other is Holds.NOTHING))
        for at, (kind, other) in enumerate(pairs)
    )


def _numbers_the_columns(rows: list[Row]) -> bool:
    """A header such as `1,2,3,4,5`, or the `,0` that pandas writes above a numbered column."""
    if len(rows) < 2 or len(rows[0]) != len(rows[1]):
        return False
    if list(rows[0]) == ["", "0"]:
        return [row[0] for row in rows[1:]] == ["0", "1"][: len(rows) - 1]
    first, second = ([number for number in map(number_in, row) if number is not None] for row in rows[:2])
    return len(first) >= 4 and first[0] in (0, 1) and _counts(first) and not (second and _counts(second))


def _counts(numbers: list[float]) -> bool:
    return all(after == before + 1 for before, after in pairwise(numbers))


def _as_header(title: Row, body: list[Row], grid: Grid) -> Row:
    """The row above the data names the columns only if it has a cell for each."""
    if not body or not title:
        return title
    width = Counter(map(len, body)).most_common(1)[0][0]
    if len(title) == width - 1 and [row[0] for row in body[:2]] in (["1", "2"], ["0", "1"]):
        return ["", *title]  # R and pandas leave the counter without a name.
    if grid.separator is None and len(title) != width:
        return ()
    if len(title) == 1 and width > 1:
        return ()
    is_sentence = any(re.search(r"\w+ \w+ \w+ \w+ \w", cell) for cell in title)
    return () if len(title) < width - 1 and (is_sentence or len(title) < width / 2) else title
