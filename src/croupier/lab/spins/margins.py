"""Finding where a file's body ends: at its foot, or where its rows change to another layout."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import TypeAlias

from croupier.lab.spins.cells import Content, colour_in, content_of, number_in, pocket_in
from croupier.lab.spins.headers import SUMMARY, says
from croupier.lab.spins.reading import Cells
from croupier.lab.spins.rows import MOST_COLUMNS, contents, has_number, is_key, pockets_among, sums_up, values_of
from croupier.rules.wheel import HIGHEST

Fits: TypeAlias = Callable[[Cells], bool]
Layout: TypeAlias = tuple[Content, ...]
LONGEST_FOOT = 200
_SHORTEST_RUN = 8


def foot_at(rows: list[Cells], fits: Fits) -> tuple[int, int]:
    """Where the foot starts, and where its summary does.

    The summary is a tally, or a few rows under a heading such as `Hot`. The foot is that, with the rows just above it
    that do not fit the body.
    """
    low = max(0, len(rows) - LONGEST_FOOT)
    values = {at: values_of(rows[at]) for at in range(low, len(rows)) if any(rows[at])}
    headings = [at for at, each in values.items() if not has_number(each) and says(" ".join(each), SUMMARY)]
    fitting = {at: each for at, each in values.items() if headings and fits(rows[at])}
    starts = _tally_starts(values) + [at for at in headings if _is_summary(at, fitting)]
    under_spins = (at for at in sorted(starts) if low or sum(pockets_among(values[n]) for n in values if n < at) > 4)
    end = summary = next(under_spins, len(rows))
    openings, firsts = Counter[Content](), Counter(each[0] for each in values.values() if each)
    for each in (each for at, each in values.items() if each and at < end):
        openings[_opening(each)] += pockets_among(each)

    def is_figure(each: list[str]) -> bool:
        """Whether a row is like `Red: 13` or `Hot: 4, 17`, under rows that do not open in that way."""
        opening = _opening(each)
        is_rare = opening in ("colour", "label") and 3 * openings[opening] < openings.total() and len(each) < 6
        return is_rare or (sums_up(each) and firsts[each[0]] < _SHORTEST_RUN)

    def belongs(at: int) -> bool:
        return fits(rows[at]) and not (values.get(at) and is_figure(values[at]))

    while True:
        while end and not belongs(end - 1):
            end -= 1
        # A block of figures under an empty row may have a few rows that fit by chance.
        gap = max((at for at in range(low, end) if not values.get(at)), default=0)
        block = range(gap + 1, end)
        if gap < len(block) or 2 * sum(map(belongs, block)) >= len(block) or not gap:
            return end, summary
        end = gap


def new_layout_at(rows: list[Cells], *, has_header: bool) -> int | None:
    """Where a long run of rows in one layout gives way to a long run with its numbers in other columns."""
    layouts = [(at, tuple(map(content_of, row[:MOST_COLUMNS]))) for at, row in enumerate(rows) if has_number(row)]
    runs = [list(run) for _, run in groupby(layouts, key=lambda each: each[1])]
    # Rows that open with a word are too often the details in a title or the figures in a foot.
    starts = [run[0] for run in runs if len(run) >= _SHORTEST_RUN and run[0][1][0] not in ("word", "label")]
    for start, layout in starts[1:]:
        first = starts[0][1]
        if _differ(first, layout, has_header=has_header):
            return 1 + max(at for at, each in layouts if at < start and not _differ(first, each, has_header=has_header))
    return None


def _differ(one: Layout, other: Layout, *, has_header: bool) -> bool:
    """Cells that are empty, or added at the end, make no new layout. A counter put before bare numbers does."""
    pairs = [pair for pair in zip(one, other, strict=False) if "blank" not in pair]
    if any(pair.count("number") == 1 or set(pair) == {"time", "colour"} for pair in pairs):
        return True
    narrow, wide = sorted((one, other), key=len)
    return not has_header and len(narrow) < 5 and set(narrow) == {"number"} and "number" in wide[len(narrow) :]


def _tally_starts(values: dict[int, list[str]]) -> list[int]:
    """The rows at which a key of every pocket starts, along the row or down the first column."""
    starts = [at for at, each in values.items() if is_key(each) or is_key(each[1:]) or is_key(each[::2])]
    numbers = [at for at, each in values.items() if len(each) > 1]
    firsts = [values[at][0] for at in numbers]
    for top in reversed(range(len(firsts) - HIGHEST)):
        bottom = top + HIGHEST + 1
        if is_key(firsts[top:bottom]):
            while top and is_key(firsts[top - 1 : bottom]):
                top -= 1
            is_counter = any(number_in(first) == HIGHEST + 1 for first in firsts[max(0, top - 1) : bottom + 1])
            return starts if is_counter else [*starts, numbers[top]]
    return starts


def _is_summary(heading: int, rows: dict[int, list[str]]) -> bool:
    """Whether the rows under a heading such as `Hot` sum up, and are not more spins after a passing remark."""
    above, below = [each for at, each in rows.items() if at < heading], [rows[at] for at in rows if at > heading]
    if len(below) > HIGHEST + 3:
        return False
    if len(below) <= 5 or any(contents(row) != contents(each) for row in below for each in above[-1:]):
        return True
    columns = ([pocket_in(value.rstrip(":")) for value in column] for column in zip(*below, strict=False))
    return any(None not in pockets and len(set(pockets)) == len(pockets) for pockets in columns)


def _opening(values: Cells) -> Content:
    return "colour" if colour_in(values[0].rstrip(":")) else content_of(values[0])
