"""A file's first rows, with the title and the header told from the data below them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from croupier.lab.spins.cells import (
    Kind,
    colour_in,
    holds_several_spins,
    is_blank,
    is_heading,
    is_missing,
    is_number,
    kind_of,
    number_in,
    pocket_in,
)
from croupier.lab.spins.locating.columns import Column, columns_of
from croupier.lab.spins.names import names_spins
from croupier.lab.spins.rows import MOST_COLUMNS, Row, Rows

_LONGEST_TITLE = 40
# A first spin typed as `1O` or `l7` must not pass for a header.
_MISTYPED = re.compile(r"\d\d?\S|[lIoO]\d")
_FIGURES = (Kind.NUMBER, Kind.TIME)


@dataclass(frozen=True)
class Sample:
    start: int
    """The index of the first row of data."""
    title: Row
    """The last row above the data, whether or not it is a header."""
    header: Row
    body: list[Row]
    """The first rows of data, without the blank ones."""

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self.header, self.body)

    @property
    def filled_columns(self) -> list[Column]:
        return [column for column in self.columns if column.filled]


def sample_of(rows: Rows) -> Sample:
    filled = {at: row[: MOST_COLUMNS + 1] for at, row in rows.first() if not all(map(is_blank, row))}
    indices, first = list(filled), list(filled.values())
    if rows.header is not None or rows.is_list:
        return Sample(0, (), rows.header or (), first)
    above = _rows_through_header(first) or _rows_before_data(first)
    start, title = (indices[above - 1] + 1, first[above - 1]) if above else (0, ())
    body = [row for row in first[above:] if row != title and not is_heading(" ".join(row))]
    return Sample(start, title, _as_header(title, body, rows.separator), body)


def _rows_through_header(rows: list[Row]) -> int:
    """How many rows lie down to a header that names the spins, if there is one."""
    for index, row in enumerate(rows[:_LONGEST_TITLE]):
        if _heads_a_card(row):
            return index + 1
        if any(map(names_spins, row)) and not any(map(is_number, row)) and index <= len(rows) / 2:
            below = rows[index + 1 : index + 4]
            is_only_a_title = bool(below) and (len(row) < min(map(len, below)) or _could_be_header(below[0]))
            if not is_only_a_title:
                return index + 1
        if _is_mostly_numbers(row):
            break
    return 0


def _heads_a_card(row: Row) -> bool:
    """`Black, 0, Red`, whose 0 is no spin."""
    pockets = list(filter(None, map(pocket_in, row)))
    return pockets == ["0"] and {"black", "red"} <= set(map(colour_in, row))


def _could_be_header(row: Row) -> bool:
    if _heads_a_card(row):
        return True
    if any(kind_of(cell) in _FIGURES or is_missing(cell) for cell in row):
        return False
    return any(map(names_spins, row)) or len(row) > 1


def _rows_before_data(rows: list[Row]) -> int:
    """How many rows come before the first that is like those further down."""
    further_down = rows[len(rows) // 2 :][:100]
    usual = [_usual_kind(column) for column in zip_longest(*further_down, fillvalue="")]
    above = next((index for index, row in enumerate(rows) if _is_data(row, usual)), 0)
    return above + 1 if _numbers_the_columns(rows[above : above + 3]) else above


def _usual_kind(cells: Row) -> Kind:
    kinds = Counter(kind for kind in map(kind_of, cells) if kind is not Kind.BLANK)
    return kinds.most_common(1)[0][0] if kinds else Kind.BLANK


def _is_mostly_numbers(row: Row) -> bool:
    filled = [cell for cell in row if not is_blank(cell)]
    return is_number(filled[0]) and sum(map(is_number, filled)) > len(filled) / 2


def _is_data(row: Row, usual: list[Kind]) -> bool:
    """Data has numbers, and no words where the rows further down have numbers or times."""
    if is_heading(" ".join(row)):
        return False
    if _is_mostly_numbers(row) or all(is_missing(cell) or _MISTYPED.fullmatch(cell) for cell in row if cell):
        return True
    kinds = [Kind.NUMBER if holds_several_spins(cell) else kind_of(cell) for cell in row]
    if kinds.count(Kind.NUMBER) >= max(4, 0.75 * len(kinds)):
        return True
    if len(usual) > 1 and kinds[0] is usual[0] and kinds[0] in _FIGURES:
        return len(row) > 1 or kinds[0] is Kind.NUMBER
    words_at = [at for at, kind in enumerate(kinds[: len(usual)]) if kind in (Kind.WORD, Kind.COLOUR)]
    is_out_of_place = any(usual[at] in _FIGURES or (at == 0 and usual[at] is Kind.BLANK) for at in words_at)
    return Kind.NUMBER in kinds and not is_out_of_place


def _numbers_the_columns(rows: list[Row]) -> bool:
    """A header such as `1,2,3,4,5`, or the `,0` that pandas writes above a numbered column."""
    if len(rows) < 2 or len(rows[0]) != len(rows[1]):
        return False
    if list(rows[0]) == ["", "0"]:
        return [row[0] for row in rows[1:]] == ["0", "1"][: len(rows) - 1]
    first, second = ([number for number in map(number_in, row) if number is not None] for row in rows[:2])
    return len(first) >= 4 and first[0] in (0, 1) and _counts_up(first) and not (second and _counts_up(second))


def _counts_up(numbers: list[float]) -> bool:
    return all(after == before + 1 for before, after in pairwise(numbers))


def _as_header(title: Row, body: list[Row], separator: str | None) -> Row:
    """The row above the data names the columns only if it has a cell for each."""
    if not body or not title:
        return title
    width = Counter(map(len, body)).most_common(1)[0][0]
    if len(title) == width - 1 and [row[0] for row in body[:2]] in (["1", "2"], ["0", "1"]):
        return ["", *title]  # R and pandas leave the counter without a name.
    if len(title) != width and (separator is None or len(title) == 1):
        return ()
    is_sentence = any(re.search(r"\w+ \w+ \w+ \w+ \w", cell) for cell in title)
    return () if len(title) < width - 1 and (is_sentence or len(title) < width / 2) else title
