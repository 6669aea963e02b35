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
from functools import lru_cache
from itertools import islice, pairwise

from croupier.lab.spins.cells import content_of, number_in, pocket_in
from croupier.lab.spins.rows import HEADING, table_heading_in
from croupier.lab.spins.times import age_in

_SAMPLE, _FEWEST_ROWS, _MOST_CELLS, _LONGEST_TITLE = 300, 5, 16, 40


def unstacked(lines: Iterator[str]) -> list[list[str]] | None:
    """The rows of the table, or None if the lines are not the cells of one."""
    filled = filter(None, map(str.strip, lines))
    cells = list(islice(filled, _SAMPLE))
    if len(cells) < 2 * _FEWEST_ROWS or any("\t" in cell for cell in cells) or not _rows_of(cells):
        return None
    return _rows_of([*cells, *filled])


def _rows_of(cells: list[str]) -> list[list[str]] | None:
    start = _first_of_body(cells)
    above, body = cells[:start], _without_headings(cells[start:], set(cells[:start]))
    kinds = "".join(map(_kind_of, body))
    cuts = _cuts_by_time(kinds) or _cuts_by_interval(body, kinds)
    if len(cuts) < _FEWEST_ROWS:
        return None
    widths = Counter(end - cut for cut, end in pairwise(cuts))
    [(width, usual)] = widths.most_common(1)
    is_regular = usual >= 0.9 * widths.total()
    spans = list(pairwise([*cuts, min(cuts[-1] + (width if is_regular else max(widths)), len(body))]))
    if max(width, len(body) / len(cuts)) > _MOST_CELLS or sum("p" in kinds[a:b] for a, b in spans) < 0.8 * len(spans):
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
        if _kind_of(cell) != "x" or content_of(cell) == "number" or counts[cell] > 3:
            return at
    return 0


def _without_headings(body: list[str], header: set[str]) -> list[str]:
    """Rows with times may have a date or the header between them now and then, which is no cell of theirs."""
    kept = [cell for cell in body if cell not in header and not HEADING.fullmatch(cell[:100])]
    times = sum(_kind_of(cell) == "t" for cell in body[:_SAMPLE])
    return kept if (len(body) - len(kept)) / len(body) < times / len(body[:_SAMPLE]) / 2 else body


@lru_cache(maxsize=4096)
def _kind_of(cell: str) -> str:
    """`p` for a pocket, `c` for a colour, `t` for a time, `h` for a date or heading, and `x` for anything else."""
    if len(cell) > 100:
        return "x"
    if pocket_in(cell):
        return "p"
    if HEADING.fullmatch(cell) or (re.search(r"\d", cell) and table_heading_in([cell])):
        return "h"
    content = content_of(cell)
    return "c" if content == "colour" else "t" if content == "time" or age_in(cell) is not None else "x"


def _cuts_by_time(kinds: str) -> list[int]:
    """Where each row starts, if every row has as many cells before its time as the first has."""
    times = [run.start() for run in re.finditer("h?t+", kinds)]
    if len(times) < _FEWEST_ROWS or times[0] >= times[1] - times[0]:
        return []
    return [at - times[0] for at in times]


def _cuts_by_interval(cells: list[str], kinds: str) -> list[int]:
    """Where each row starts, if one column is all pockets and another counts the rows or has no pocket at all."""
    for width in range(2, min(_MOST_CELLS, len(cells) // _FEWEST_ROWS) + 1):
        end = len(cells) - len(cells) % width
        columns = [set(kinds[at:end:width]) for at in range(width)]
        # Over a longer run of pockets, a date or a name is the heading of a list.
        is_marked = {"x"} in columns or {"c"} in columns or ({"h"} in columns and width < _FEWEST_ROWS)
        if {"p"} in columns and (is_marked or _counts_rows(cells[:end:width])) and not _are_labels(cells[:end:width]):
            return list(range(0, end, width))
    return []


def _are_labels(column: list[str]) -> bool:
    """Whether a few words take turns, as `Number` and `Bet` do. One row then has a value for each of them."""
    turn = len(set(column))
    return 1 < turn <= _MOST_CELLS / 2 and turn < len(column) / 2 and column[turn:] == column[:-turn]


def _counts_rows(column: list[str]) -> bool:
    first = number_in(column[0])
    return first is not None and any(
        all(number_in(cell) == first + step * at for at, cell in enumerate(column)) for step in (1, -1)
    )
