"""A file is a title, a body of one shape, and a foot. What lies outside the body is never a spin, and is reported."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice, zip_longest
from statistics import mode
from typing import TypeAlias

from croupier.lab.spins.cells import Content, colour_in, content_of, number_in, pocket_in, values_in
from croupier.lab.spins.columns import Column, counts
from croupier.lab.spins.formats.plain_text import HEADING
from croupier.lab.spins.headers import SUMMARY, says
from croupier.lab.spins.reading import Cells, Grid, Reading, listed
from croupier.remark import Remark
from croupier.rules.wheel import HIGHEST
from croupier.text import counted

Fits: TypeAlias = Callable[[Cells], bool]
MOST_COLUMNS = 200
_COLOURS = re.compile("(?i)[rbngzv]{5,}")
_SAMPLE, _BATCH, _LONGEST_FOOT = 500, 400, 200


class Body:
    """The `header` and a `sample` of the rows below it, by which the shape is judged. `batches` then gives them all."""

    def __init__(self, grid: Grid, reading: Reading) -> None:
        self.grid, self._reading = grid, reading
        self._first: list[Cells] = []
        while sum(map(any, self._first)) < _SAMPLE and (more := list(islice(grid.rows, _SAMPLE))):
            self._first += more
        self._first = _upright(self._first) if not grid.header else self._first
        rows = self._first[: _foot_at(self._first, has_number)]
        shapes = [tuple(content for content, _ in groupby(contents(row))) for row in rows]
        seen = Counter[tuple[Content, ...]]()
        for shape, row in zip(shapes, rows, strict=True):
            seen[shape] += has_number(row) + _pockets_in(values_of(row)) * has_number(row)
        usual = {shape for shape in seen if 2 * seen[shape] > max(seen.values())}
        start = next((at for at, shape in enumerate(shapes) if shape in usual), 0)
        lengths = [len(row) if grid.is_spaced else _filled_length(row) for row in rows[start:] if has_number(row)]
        above = [at for at in range(start) if shapes[at] and not has_number(rows[at]) and "time" not in shapes[at]]
        at = max(reversed(above), key=lambda at: sum(map(bool, rows[at])), default=-1)
        spare = _filled_length(rows[at]) - mode(lengths) if above else -1
        self._header_at = at if not grid.header and (spare == 0 or (spare > 0 and not grid.is_spaced)) else -1
        self.header = grid.header or (rows[at] if self._header_at >= 0 else ())
        below = rows[self._header_at + 1 if self._header_at >= 0 and not grid.is_spaced else start :]
        self.sample = [row for row in below if has_number(row) and not self.is_passed_over(row)]
        table = zip_longest(self.header[:MOST_COLUMNS], *(row[:MOST_COLUMNS] for row in self.sample), fillvalue="")
        self.columns = [Column(index, name.strip(), cells) for index, (name, *cells) in enumerate(table)]

    def has_colours(self) -> bool:
        values = [each for row in self._first for each in values_of(row)]
        return sum(map(bool, map(colour_in, values))) > 4 or any(map(_COLOURS.fullmatch, values))

    def is_passed_over(self, row: Cells) -> bool:
        """A blank or ruled line, a heading such as `Session 2`, or the header again."""
        filled = list(islice((cell for cell in row if content_of(cell) != "blank"), 2))
        return not filled or list(row) == list(self.header) or (len(filled) == 1 and bool(HEADING.fullmatch(filled[0])))

    def batches(self, fits: Fits) -> Iterator[tuple[int, list[Cells]]]:
        """The rows from the first that fits the shape to the last, a batch at a time, with the number of each first."""
        rows = self._first
        start = self._header_at + 1
        if not self.header or self.grid.is_spaced:
            start = next((at for at in range(start, len(rows)) if fits(rows[at])), len(rows))
        if title := [row for row in rows[:start] if not self.is_passed_over(row)]:
            self._reading.account.append(Remark("below", "below {title}", title=_described(title, self.grid.unit)))
        number, rows = start + 1, rows[start:]
        while more := list(islice(self.grid.rows, _BATCH)):
            ready, rows = rows[:-_LONGEST_FOOT], rows[-_LONGEST_FOOT:] + more
            yield number, ready
            number += len(ready)
        end = _foot_at(rows, fits)
        if not self.grid.log:
            self.tell_of_foot(rows[end:])
        yield number, rows[:end]

    def tell_of_foot(self, rows: Iterable[Cells]) -> None:
        if foot := [row for row in rows if not self.is_passed_over(row)]:
            wording = "Left out the foot of the file: {foot}."
            self._reading.warnings.append(Remark("foot", wording, foot=_described(foot, self.grid.unit)))


def values_of(row: Cells) -> list[str]:
    """The first values of a row, however its cells divide them."""
    return [value for cell in row[:MOST_COLUMNS] if cell for value in values_in(cell[:2000])]


def heads_a_card(row: Cells) -> bool:
    """`N Z R` or `Black,0,Red`, whose zero is no spin."""
    return {"red", "black"} == set(filter(None, map(colour_in, row))) and set(map(pocket_in, row)) <= {None, "0"}


def contents(row: Cells) -> list[Content]:
    cells = [cell for cell in row[:MOST_COLUMNS] if content_of(cell) != "blank"]
    return ["word"] if heads_a_card(cells) else list(map(content_of, cells))


def has_number(row: Cells) -> bool:
    """A number in a cell of its own, or several in one cell."""
    is_run = (_pockets_in(values_in(cell[:200])) > 2 for cell in row[:MOST_COLUMNS] if len(cell) > 4)
    return "number" in contents(row) or any(is_run)


def is_key(cells: Cells) -> bool:
    """Whether cells list each pocket of a wheel once."""
    pockets = [pocket_in(cell.rstrip(":")) for cell in cells[: 2 * HIGHEST]]
    return len(pockets) > HIGHEST and None not in pockets and len(set(pockets)) == len(pockets)


def _foot_at(rows: list[Cells], fits: Fits) -> int:
    """A foot is the last rows that do not fit, with any tally, and any short summary under its heading."""
    end, low = len(rows), max(0, len(rows) - _LONGEST_FOOT)
    values = {at: values_of(rows[at]) for at in range(low, end) if any(rows[at])}
    firsts = [(at, each[0]) for at, each in values.items() if len(each) > 1]
    starts = [at for at, each in values.items() if is_key(each) or is_key(each[1:]) or is_key(each[::2])]
    for nth in reversed(range(len(firsts) - HIGHEST)):
        last = nth + HIGHEST + 1
        if is_key([first for _, first in firsts[nth:last]]):
            while nth and is_key([first for _, first in firsts[nth - 1 : last]]):
                nth -= 1
            is_counter = any(number_in(first) == HIGHEST + 1 for _, first in firsts[max(0, nth - 1) : last + 1])
            starts += [firsts[nth][0]] * (not is_counter)
            break
    headings = [at for at, each in values.items() if not has_number(each) and says(" ".join(each), SUMMARY)]
    fitting = {at: each for at, each in values.items() if headings and fits(rows[at])}
    starts += [at for at in headings if _is_summary(at, fitting)]
    before = (at for at in sorted(starts) if low or sum(_pockets_in(values[nth]) for nth in values if nth < at) > 4)
    end, openings = next(before, end), Counter[Content]()
    for each in (each for at, each in values.items() if each and at < end):
        openings[_opening(each)] += _pockets_in(each)

    def is_figure(each: list[str]) -> bool:
        """`Red: 13` or `Hot: 4, 17`, under rows that do not open so."""
        opening = _opening(each)
        is_rare = opening in ("colour", "label") and 3 * openings[opening] < openings.total() and len(each) < 6
        return is_rare or says(each[0], SUMMARY)

    while end and (not fits(rows[end - 1]) or (values.get(end - 1) and is_figure(values[end - 1]))):
        end -= 1
    return end


def _is_summary(heading: int, rows: dict[int, list[str]]) -> bool:
    """Whether the rows under a heading such as `Hot` sum up, and are not more spins after a passing remark."""
    above, below = [each for at, each in rows.items() if at < heading], [rows[at] for at in rows if at > heading]
    if len(below) > HIGHEST + 3:
        return False
    if len(below) <= 5 or any(contents(row) != contents(each) for row in below for each in above[-1:]):
        return True
    columns = ([pocket_in(value.rstrip(":")) for value in column] for column in zip(*below, strict=False))
    return any(None not in pockets and len(set(pockets)) == len(pockets) for pockets in columns)


def _upright(rows: list[Cells]) -> list[Cells]:
    """A table that lies on its side, with a counter or a key along a row, stood up. So are `0: 13  1: 22` and so on."""
    filled = [row for row in rows if has_number(row)] if sum(map(any, rows)) < 40 else []
    if is_key((flat := [value for row in filled for value in values_of(row)])[::2]):
        return list(zip(flat[::2], flat[1::2], strict=False)) if len(filled) < HIGHEST else rows
    is_along = (
        len(row) > 8 and (is_key(row[-HIGHEST - 1 :]) or counts(list(map(number_in, row[1:_SAMPLE])))) for row in filled
    )
    is_table = 1 < len(filled) <= 10 and len(set(map(len, filled))) == 1 and any(is_along)
    return list(zip(*filled, strict=True)) if is_table else rows


def _opening(values: Cells) -> Content:
    return "colour" if colour_in(values[0].rstrip(":")) else content_of(values[0])


def _pockets_in(values: Cells) -> int:
    return sum(map(bool, map(pocket_in, values)))


def _filled_length(row: Cells) -> int:
    return max((at for at, cell in enumerate(row[:MOST_COLUMNS], 1) if cell.strip()), default=0)


def _described(rows: list[Cells], unit: str) -> str:
    first = listed([" ".join(" ".join(rows[0][:MOST_COLUMNS]).split())])
    if not (more := len(rows) - 1):
        return first
    return Remark("more_rows", "{first} and {rows}", first=first, rows=counted(more, f"more {unit}"), count=more)
