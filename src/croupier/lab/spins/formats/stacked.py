"""A table with one cell on each line, as a browser gives it when a list of results is copied from a web page.

>>> lines = ["Time", "Number", "20:01", "17", "20:02", "4", "20:03", "0", "20:04", "32", "20:05", "9"]
>>> unstacked(iter(lines))[:3]
[['Time', 'Number'], ['20:01', '17'], ['20:02', '4']]

The rows are found by their times if they have any, and otherwise by another cell that comes at a fixed interval and is
no pocket. Read as a plain list, such a file would mix the other columns' numbers with the spins.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from croupier.lab.spins.cells import content_of, number_in, pocket_in
from croupier.lab.spins.times import age_in

_SAMPLE, _FEWEST_ROWS, _MOST_CELLS, _LONGEST_TITLE = 300, 5, 16, 40


def unstacked(lines: Iterator[str]) -> list[list[str]] | None:
    """The rows of the table, or None if the lines are not the cells of one."""
    filled = filter(None, map(str.strip, lines))
    cells = list(islice(filled, _SAMPLE))
    if any("\t" in cell for cell in cells) or not _rows_of(cells):
        return None
    return _rows_of([*cells, *filled])


def _rows_of(cells: list[str]) -> list[list[str]] | None:
    start = _first_of_body(cells)
    above, body = cells[:start], cells[start:]
    kinds = "".join(map(_kind_of, body))
    cuts = _cuts_by_time(kinds) or _cuts_by_interval(body, kinds)
    if len(cuts) < _FEWEST_ROWS:
        return None
    widths = Counter(end - cut for cut, end in pairwise(cuts))
    [(width, usual)] = widths.most_common(1)
    is_regular = usual >= 0.9 * widths.total()
    spans = list(pairwise([*cuts, min(cuts[-1] + (width if is_regular else max(widths)), len(body))]))
    shapes = [kinds[cut:end] for cut, end in spans]
    # Times with nothing but runs of pockets between them are the headings of a list.
    needed = {"p"} if is_regular else {"p", "x"}
    if width > _MOST_CELLS or sum(needed <= set(shape) for shape in shapes) < 0.8 * len(shapes):
        return None
    rows = [body[cut:end] for cut, end in spans]
    if is_regular:
        # Nothing shows which of a row's cells is missing or extra. As one text it is no pocket, and will be refused.
        rows[:-1] = [row if len(row) == width else [" ".join(row)] * width for row in rows[:-1]]
    title, header = (above[:-width], [above[-width:]]) if len(above) >= width else (above, [])
    return [*([cell] for cell in title), *header, *rows, *([cell] for cell in body[spans[-1][1] :])]


def _first_of_body(cells: list[str]) -> int:
    """Where the title and the header end. Their words differ from a row's in that they seldom come again."""
    counts = Counter(cells[:_SAMPLE])
    for at, cell in enumerate(cells[:_LONGEST_TITLE]):
        if _kind_of(cell) != "x" or content_of(cell) == "number" or counts[cell] > 2:
            return at
    return 0


def _kind_of(cell: str) -> str:
    """`p` for a pocket, `c` for a colour, `t` for a date or a time, and `x` for anything else."""
    if len(cell) > 100:
        return "x"
    if pocket_in(cell):
        return "p"
    content = content_of(cell)
    return "c" if content == "colour" else "t" if content == "time" or age_in(cell) is not None else "x"


def _cuts_by_time(kinds: str) -> list[int]:
    """Where each row starts, if every row has as many cells before its time as the first has."""
    times = [run.start() for run in re.finditer("t+", kinds)]
    if len(times) < _FEWEST_ROWS or times[0] >= times[1] - times[0]:
        return []
    return [at - times[0] for at in times]


def _cuts_by_interval(cells: list[str], kinds: str) -> list[int]:
    """Where each row starts, if one column is all pockets and another counts the rows or has no pocket at all."""
    for width in range(2, min(_MOST_CELLS, len(cells) // _FEWEST_ROWS) + 1):
        end = len(cells) - len(cells) % width
        columns = [set(kinds[at:end:width]) for at in range(width)]
        if {"p"} in columns and ({"x"} in columns or _counts_rows(cells[:end:width])):
            return list(range(0, end, width))
    return []


def _counts_rows(column: list[str]) -> bool:
    first = number_in(column[0])
    return first is not None and any(
        all(number_in(cell) == first + step * at for at, cell in enumerate(column)) for step in (1, -1)
    )
