"""Deciding where in a grid the spins are.

A grid is a table when its columns mean different things: it has a header, or a column that no wheel could have
produced. Otherwise every value is a spin, however the lines happen to be broken.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile

from croupier.lab.spins.cells import Holds, holds, pocket_in
from croupier.lab.spins.columns import Column
from croupier.lab.spins.grid import WIDEST_TABLE, Grid
from croupier.lab.spins.headings import names_counter, names_other, names_spins, names_table, words
from croupier.lab.spins.outline import Outline
from croupier.lab.spins.strays import colours_only
from croupier.lab.spins.stream import spins_in
from croupier.rules.refusal import Refusal, quoted

# Nobody breaks a list after every second, third or fourth spin, but many keep that few series side by side.
_SHORTEST_WRAP = 5


@dataclass(frozen=True)
class Stream:
    """Every value is a spin, after the cells that label each row."""

    labels: int = 0
    may_be_columns: bool = False


@dataclass(frozen=True)
class Table:
    """The spins are in these columns, read row by row."""

    chosen: list[Column]
    is_card: bool = False


def shape_of(grid: Grid, outline: Outline, columns: list[Column], wanted: str | None) -> Stream | Table:
    used = [column for column in columns if column.filled]
    if wanted is not None and (wanted.lower() != "all" or any(words(each.name) == "all" for each in columns)):
        column = find_column(columns, wanted)
        return Stream() if len(columns) == 1 else Table([column])
    if grid.is_list or len(columns) == 1 or (len(outline.header) == 1 and not grid.separator):
        return Stream()
    if not used:
        raise no_spins()
    if card := _card(used):
        return Table(card, is_card=True)
    if (wanted or not outline.header or _is_ragged(outline)) and (stream := _stream(outline, columns, bool(wanted))):
        return stream
    if any(column.lists_each_pocket and not column.counts for column in used):
        raise _tally()
    plausible = [column for column in used if column.may_be_spins and not names_table(column.name)]
    if wanted and plausible:
        return Table(plausible)
    plausible = plausible or [column for column in used if column.may_be_spins]
    return Table([_best(plausible, used) if plausible else _last_resort(used)])


def find_column(columns: list[Column], wanted: str) -> Column:
    """By name, by number from 1, or by a spreadsheet's letter."""
    for same in (str.strip, words, lambda name: words(name.rpartition(".")[2])):
        named = [column for column in columns if same(column.name) and same(column.name) == same(wanted)]
        if len(named) == 1:
            return named[0]
        if named:
            raise _several(named, by_number=True)
    number = int(wanted) if re.fullmatch("[0-9]{1,4}", wanted) else 0
    if re.fullmatch("[A-Z]", wanted):
        number = ord(wanted) - ord("A") + 1
    if 1 <= number <= len(columns):
        return columns[number - 1]
    raise Refusal(
        "no_such_column",
        'It has no column "{column}". It has {columns}.',
        column=quoted(wanted),
        columns=_listed(columns),
    )


def _card(used: list[Column]) -> list[Column]:
    """A casino's card puts each number under its colour: columns of one colour each, of which a row fills just one."""
    sides = [
        column for column in used if column.holds_pockets and column.shade and len(column.pockets) < len(column.cells)
    ]
    if not 2 <= len(sides) <= 3 or len({column.shade for column in sides}) < len(sides):
        return []
    filled = Counter(
        sum(bool(pocket_in(cell)) for cell in row) for row in zip(*(each.cells for each in sides), strict=True)
    )
    if filled[1] < 0.9 * (filled.total() - filled[0]) or any(each.may_be_spins for each in used if each not in sides):
        return []
    return sides


def _is_ragged(outline: Outline) -> bool:
    """Rows of spins grow and shrink. Columns of unequal length only ever run out."""
    lengths = [sum(holds(cell) is Holds.NUMBER for cell in row) for row in outline.body]
    if outline.header and max(map(len, outline.body)) <= len(outline.header):
        return False
    grows = any(after > before for before, after in pairwise(lengths))
    return grows and Counter(lengths).most_common(1)[0][1] < 0.9 * len(lengths)


def _stream(outline: Outline, columns: list[Column], insists: bool) -> Stream | None:
    rows = len(outline.body)
    labels = len(list(takewhile(_is_label, columns)))
    rest = [column for column in columns[labels:] if column.filled]
    if not rest:
        return None
    if not any(column.filled for column in columns[:labels]):
        labels = 0
    if any(spins_in(cell) for cell in rest[0].filled[:5]) and not any(
        column.may_be_spins for column in rest[1:] if labels
    ):
        return Stream(labels)
    if rows == 1 or len(columns) > WIDEST_TABLE or all(sum(map(bool, row)) == 1 for row in outline.body):
        return Stream(labels)
    # A column that few rows reach, such as a note or a slip of the pen, says nothing about the others.
    full = [column for column in rest if len(column.filled) > max(1, rows / 4)]
    numeric = [column for column in full if column.kind is not Holds.COLOUR]
    if len(rest) < 2 or (len(numeric) < 2 and (labels or full != numeric)):
        return None
    if not all(column.may_be_spins or (rows < 8 and not column.counts and column.pockets) for column in numeric):
        return None
    if insists or len(numeric) < 2 or _is_ragged(outline):
        return Stream(labels)
    lengths = [len(column.filled) for column in rest]
    if max(lengths) - min(lengths) > 1 and rows > len(rest):
        return None
    is_wrapped = len(numeric) >= _SHORTEST_WRAP or rows <= len(numeric) > 2 or lengths[0] > lengths[-1]
    return Stream(labels, may_be_columns=rows > len(numeric)) if is_wrapped else None


def _is_label(column: Column) -> bool:
    if column.kind is Holds.NUMBER:
        return column.counts or (len(column.numbers) > 1 and not column.pockets)
    return not any(spins_in(cell) for cell in column.filled[:5]) and (len(column.cells) > 1 or len(column.cells[0]) > 2)


def _best(plausible: list[Column], used: list[Column]) -> Column:
    likely = [column for column in plausible if not names_other(column.name)]
    if not likely:
        return _last_resort(used)
    if len(likely) > 1:
        likely = [column for column in likely if not names_counter(column.name) or column.numbers[0] > 1] or likely
    if len(likely) == 1:
        return likely[0]
    if len(agreeing := [each for each in likely if _has_its_colours(each, used, least=12)]) == 1:
        return agreeing[0]
    if all(column.cells == likely[0].cells for column in likely) and len(likely[0].filled) >= 12:
        return likely[0]
    raise _several(likely)


def _has_its_colours(column: Column, used: list[Column], *, least: int) -> bool:
    """Whether the table's one column of colours goes with these numbers, in at least so many rows."""
    clashes = [column.clashes(each) for each in used if each.kind is Holds.COLOUR]
    return len(clashes) == 1 and clashes[0][1] >= least and clashes[0][0] <= clashes[0][1] / 20


def _last_resort(used: list[Column]) -> Column:
    """No column looks like spins. If one is plainly meant to be, reading it will show what is wrong with it."""
    numeric = [column for column in used if column.kind is Holds.NUMBER]
    counters = [column for column in numeric if column.counts]
    if len(numeric) > len(counters) and any(column.lists_each_pocket for column in counters):
        raise _tally()
    named = [
        each
        for each in numeric
        if names_spins(each.name) and (not each.counts or len(counters) > 1 or _has_its_colours(each, used, least=1))
    ]
    others = [each for each in numeric if not (each.counts or each.is_narrow or each.drifts or names_other(each.name))]
    for candidates in (named, others):
        if len(candidates) == 1:
            return candidates[0]
    odd = [column for column in numeric if column.holds_pockets and not column.counts and max(column.numbers) > 3]
    if odd:
        raise Refusal(
            "no_likely_column",
            "No column looks like roulette spins. Column {column} runs from {lowest} to {highest}, and may hold "
            "another game's numbers or something else. If it does hold the spins, give --column {number}.",
            column=str(odd[0]),
            lowest=f"{min(odd[0].numbers):g}",
            highest=f"{max(odd[0].numbers):g}",
            number=odd[0].index + 1,
        )
    if any(column.kind is Holds.COLOUR for column in used):
        raise colours_only()
    if not numeric:
        raise no_spins()
    raise Refusal(
        "no_spins", "None of its columns ({columns}) looks like spins. If one is, give --column.", columns=_listed(used)
    )


def no_spins() -> Refusal:
    return Refusal("no_spins", "It holds no spins.")


def _tally() -> Refusal:
    return Refusal("tally", "It lists each pocket once, so it is a tally or a key, not the spins themselves.")


def _several(columns: list[Column], *, by_number: bool = False) -> Refusal:
    likeliest = max(columns, key=lambda column: names_spins(column.name))
    return Refusal(
        "several_columns",
        "Columns {columns} could each hold the spins. Choose one, as in --column {first}, "
        "or give --column all to read across each row.",
        columns=", ".join(str(column.index + 1) for column in columns) if by_number else _listed(columns),
        first=likeliest.index + 1 if by_number else str(likeliest),
    )


def _listed(columns: list[Column]) -> str:
    return ", ".join(map(str, columns[:12])) + ", ..." * (len(columns) > 12) or "none"
