"""A file is a title, a body whose rows have one layout, and a foot. This module parts them, and finds the header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, zip_longest
from statistics import mode

from croupier.lab.spins import headers
from croupier.lab.spins.cells import Content, colour_in, content_of, number_in, pocket_in
from croupier.lab.spins.columns import Column, counts
from croupier.lab.spins.margins import LONGEST_FOOT, Fits, foot_at, new_layout_at
from croupier.lab.spins.reading import Cells, Grid, cited
from croupier.lab.spins.rows import (
    HEADING,
    MOST_COLUMNS,
    contents,
    filled_length,
    has_number,
    is_key,
    pockets_among,
    sums_up,
    table_heading_in,
    text_of,
    values_of,
)
from croupier.remark import Remark
from croupier.rules.wheel import HIGHEST

_COLOURS = re.compile("(?i)[rbngzv]{5,}")
_SAMPLE, _BATCH, _MISFITS = 500, 400, 20


class Body:
    """The rows of a file that hold its spins.

    Their shape is judged by the `header`, a `sample` of the rows below it, and the sample's `columns`. Then `batches`
    gives every row once. It also sets the `title` and the `foot`, and `first`, which is the number of the first row.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid, self.first = grid, grid.first
        self._opening = _opening_rows(grid)
        self._later: Iterator[Cells] = grid.rows
        self._other_layout: Iterator[Cells] = iter(())
        self._fitting_outlines = set[tuple[object, ...]]()
        rows = self._opening[: foot_at(self._opening, has_number)[0]]
        if not grid.header:
            has_header = any(headers.says(cell, headers.SPINS) for row in rows[:5] for cell in row[1:MOST_COLUMNS])
            if cut := new_layout_at(rows, has_header=has_header):
                self._other_layout, self._later = chain(self._opening[cut:], grid.rows), iter(())
                rows = self._opening = self._opening[:cut]
        start = _start_of_usual_rows(rows)
        self._header_at = -1 if grid.header else _header_at(rows, start, is_spaced=grid.is_spaced)
        self.header = rows[self._header_at] if self._header_at >= 0 else grid.header
        below = rows[self._header_at + 1 if self._header_at >= 0 and not grid.is_spaced else start :]
        self.sample = [row for row in below if has_number(row) and not self.is_filler(row)]
        table = zip_longest(self.header[:MOST_COLUMNS], *(row[:MOST_COLUMNS] for row in self.sample), fillvalue="")
        self.columns = [Column(index, name.strip(), cells) for index, (name, *cells) in enumerate(table)]
        # The name of the table whose heading stands above the first spin, if there is one.
        self.heading = next(filter(None, map(table_heading_in, reversed(rows[:start]))), "")
        self.title = self.foot = Margin(self, grid.first, [])

    def has_colours(self) -> bool:
        values = [each for row in self._opening for each in values_of(row)]
        return sum(map(bool, map(colour_in, values))) > 4 or any(map(_COLOURS.fullmatch, values))

    def is_filler(self, row: Cells) -> bool:
        """Whether a row is a blank or ruled line, a heading such as `Session 2`, or the header again."""
        filled = list(islice((cell for cell in row if content_of(cell) != "blank"), 2))
        return not filled or list(row) == list(self.header) or (len(filled) == 1 and bool(HEADING.fullmatch(filled[0])))

    def batches(self, fits: Fits) -> Iterator[tuple[int, list[Cells]]]:
        """The rows from the first that `fits` to the last, a batch at a time, with the number of each batch's first."""
        rows, start = self._opening, self._header_at + 1
        if not self.header or self.grid.is_spaced:
            start = next((at for at in range(start, len(rows)) if fits(rows[at])), len(rows))
        self.title = Margin(self, self.grid.first, rows[:start])
        self.first = number = self.grid.first + start
        rows = rows[start:]
        while more := list(islice(self._later, _BATCH)):
            # The last rows are held back, since they may turn out to be the foot.
            ready, rows = rows[:-LONGEST_FOOT], rows[-LONGEST_FOOT:] + more
            if not self.grid.log and self._are_misfits(ready[-_MISFITS:], fits):
                self._other_layout, rows = chain(rows, self._later), ready
                break
            yield number, ready
            number += len(ready)
        end, summary = foot_at(rows, fits)
        if not self.grid.log:
            self.foot = Margin(self, number + end, rows[end:], summary - end, self._other_layout)
        yield number, rows[:end]

    def _are_misfits(self, rows: list[Cells], fits: Fits) -> bool:
        """Whether rows have numbers but do not fit. To save time, an outline that has fitted is not tested again."""
        outline = (len(rows[-1]), *map(content_of, rows[-1][:1])) if rows else ()
        if outline in self._fitting_outlines:
            return False
        if rows and fits(rows[-1]):
            self._fitting_outlines.add(outline)
        return not any(map(fits, rows)) and 2 * sum(map(has_number, rows)) >= _MISFITS


class Margin:
    """The rows above a body or below it. Its `grid` has those that are no summary, to be tried as spins.

    `rows` are at hand, and `further` are the rest of the file, which may be long and is not kept.
    """

    def __init__(
        self, body: Body, first: int, rows: list[Cells], summary_at: int | None = None, further: Iterable[Cells] = ()
    ) -> None:
        further = iter(further)
        ahead = list(islice(further, _SAMPLE))
        told = [row for row in rows + ahead if not body.is_filler(row)]
        self._counted, self._first_row = len(told), text_of(told[0]) if told else ""
        self._further = self._counting(further)
        tried = [() if _is_figure(row) else row for row in (rows + ahead if ahead else rows[:summary_at])]
        self.has_pockets = any(pockets_among(values_of(row)) for row in told)
        values = [each for row in tried if not body.is_filler(row) and pockets_among(each := values_of(row))]
        # Figures such as `Red 22` and `Odd 20` each have a name of their own.
        names = {each[0] for each in values if each[0].rstrip(":").isalpha() and pockets_among(each) < 3}
        self.may_hold_spins = sum(map(pockets_among, values)) > 3 and 2 * len(names) < len(values)
        self.grid = replace(body.grid, rows=chain(tried, self._further), first=first)

    @property
    def count(self) -> int:
        """How many rows it has, but for blank ones. This uses up any rows of `grid` that are not at hand."""
        for _ in self._further:
            pass
        return self._counted

    @property
    def described(self) -> Remark:
        return described(self._first_row, self.count, self.grid)

    def _counting(self, rows: Iterator[Cells]) -> Iterator[Cells]:
        for row in rows:
            self._counted += any(row)
            yield row


def described(first_row: str, count: int, grid: Grid) -> Remark:
    """Some rows in words: the first of them, and how many follow."""
    if count == 1:
        return cited(first_row)
    return Remark(f"spins.and_more.{grid.unit}", first=cited(first_row), count=count - 1)


def _is_figure(row: Cells) -> bool:
    """A header such as `Count,Number` opens as a figure does, but has no number."""
    return sums_up(values := values_of(row)) and has_number(values)


def _opening_rows(grid: Grid) -> list[Cells]:
    rows: list[Cells] = []
    while sum(map(any, rows)) < _SAMPLE and (more := list(islice(grid.rows, _SAMPLE))):
        rows += more
    return rows if grid.header else _upright(rows)


def _start_of_usual_rows(rows: list[Cells]) -> int:
    """The first row of a kind that holds a good share of the pockets. A kind is an order of contents."""
    kinds = [tuple(content for content, _ in groupby(contents(row))) for row in rows]
    weights = Counter[tuple[Content, ...]]()
    for kind, row in zip(kinds, rows, strict=True):
        weights[kind] += 1 + pockets_among(values_of(row)) if has_number(row) else 0
    usual = {kind for kind in weights if 2 * weights[kind] > max(weights.values())}
    return next((at for at, kind in enumerate(kinds) if kind in usual), 0)


def _header_at(rows: list[Cells], start: int, *, is_spaced: bool) -> int:
    """Which of the rows above `start` names the columns. It is -1 if none does."""
    above = [at for at in range(start) if _could_be_header(rows[at], is_spaced=is_spaced)]
    if not above:
        return -1
    at = max(reversed(above), key=lambda at: sum(map(bool, rows[at])))
    lengths = [len(row) if is_spaced else filled_length(row) for row in rows[start:] if has_number(row)]
    names = rows[at][: filled_length(rows[at])]
    spare = len(names) - mode(lengths)
    if spare == 0 or is_spaced:
        return at if spare == 0 else -1
    # The rows may be longer than the header: a column was added later, or a list was written without quotes.
    # But under `date,spins` the spins themselves run on, and that is a list.
    names_spins = len(names) > 1 and any(headers.says(name, headers.SPINS) for name in names)
    return at if spare > 0 or (names_spins and not headers.says(names[-1], headers.SERIES)) else -1


def _could_be_header(row: Cells, *, is_spaced: bool) -> bool:
    """A header has words. Any numbers in it count up, as in `number;0;1;2`, or are no pockets, as years are."""
    held = contents(row)
    if not held or "time" in held:
        return False
    if not has_number(row):
        return True
    numbers = [cell for cell in row[:MOST_COLUMNS] if content_of(cell) == "number"]
    is_named = any(headers.says(cell, headers.SPINS) for cell in row[:MOST_COLUMNS])
    are_names = counts(list(map(number_in, numbers))) or (is_named and not any(map(pocket_in, numbers)))
    return not is_spaced and "word" in held and bool(numbers) and are_names


def _upright(rows: list[Cells]) -> list[Cells]:
    """Transpose a table that has its counter or its key along a row. Pairs such as `0: 13  1: 22` become rows too."""
    filled = [row for row in rows if has_number(row)] if sum(map(any, rows)) < 40 else []
    if is_key((flat := [value for row in filled for value in values_of(row)])[::2]):
        return list(zip(flat[::2], flat[1::2], strict=False)) if len(filled) < HIGHEST else rows
    is_along = (
        len(row) > 8 and (is_key(row[-HIGHEST - 1 :]) or counts(list(map(number_in, row[1:_SAMPLE])))) for row in filled
    )
    is_table = 1 < len(filled) <= 10 and len(set(map(len, filled))) == 1 and any(is_along)
    return list(zip(*filled, strict=True)) if is_table else rows
