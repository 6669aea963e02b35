"""Collecting spins from certain columns."""

import re
from collections import defaultdict
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import Kind, is_blank, is_heading
from croupier.lab.spins.codes import BLANK, INVALID, Coder, as_array
from croupier.lab.spins.collecting.chunks import Chunk, Mask, chunks
from croupier.lab.spins.collecting.invalid import InvalidValues
from croupier.lab.spins.collecting.order import put_in_order, time_columns
from croupier.lab.spins.collecting.pooling import TableFilter
from croupier.lab.spins.collecting.times import Times
from croupier.lab.spins.found import Found, Options
from croupier.lab.spins.locating.locate import InColumns
from croupier.lab.spins.locating.sample import Sample
from croupier.lab.spins.refusals import listed
from croupier.lab.spins.rows import Row, Rows
from croupier.lab.spins.series import Bytes
from croupier.text import counted

_FOOT = 2000
_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?( spins)?|sum|summe|gesamt|count|average|mean|median|(?P<name>min|max))\W*"
)


def from_columns(rows: Rows, location: InColumns, options: Options, coder: Coder, invalid: InvalidValues) -> Found:
    """Until the end, the codes have a row for each row with a spin, and a column for each chosen column."""
    follows_file = options.newest_first is None
    times = [Times(column) for column in time_columns(location.others)] if follows_file else []
    tables = TableFilter(location.sample.columns, location.chosen, options.table)
    sieve = _Sieve(rows, location, invalid)
    pieces: list[Bytes] = [np.empty((0, len(location.chosen)), np.uint8)]
    for chunk in chunks(rows, location.sample.start):
        codes = np.column_stack([as_array(coder.codes(chunk.column(each.index))) for each in location.chosen])
        spins = (codes < BLANK).sum(axis=1)
        keep = tables.keeps(chunk, has_spin=spins > 0)
        sieve.drop_totals(chunk, codes, keep)
        sieve.drop_spinless(chunk, codes, spins, keep)
        pieces.append(codes[keep])
        for each in times:
            cells = chunk.column(each.column.index)
            each.add(cells if keep.all() else list(compress(cells, keep.tolist())))
        if invalid.are_plenty:
            break

    found = Found(np.concatenate(pieces), [_described(location)])
    tables.note_choice(found)
    found.warnings += sieve.warnings() + _colour_warnings(location)
    if follows_file:
        put_in_order(found, location.others, times)
    found.codes = found.codes[found.codes < BLANK]
    return found


class _Sieve:
    """Strikes the rows that are no spins from `keep`, and remembers those that the user should look at."""

    def __init__(self, rows: Rows, location: InColumns, invalid: InvalidValues) -> None:
        self._rows, self._location, self._invalid = rows, location, invalid
        self._foot = rows.text.count("\n") - _FOOT
        self._doubts: defaultdict[str, list[int]] = defaultdict(list)

    def drop_totals(self, chunk: Chunk, codes: Bytes, keep: Mask) -> None:
        for index in range(max(self._foot - chunk.start, 0), len(chunk)):
            if keep[index] and _is_total(chunk.row(index), self._location.sample):
                keep[index] = False
                if (codes[index] != BLANK).any():
                    self._doubts["Left out the totals"].append(chunk.start + index)

    def drop_spinless(self, chunk: Chunk, codes: Bytes, spins: NDArray[np.intp], keep: Mask) -> None:
        is_odd = (codes == INVALID).any(axis=1) | (spins == 0)
        for index in np.flatnonzero(keep & is_odd).tolist():
            row = chunk.row(index)
            if _is_between_spins(row, self._location.sample):
                keep[index] = False
            else:
                self._note_odd_row(row, chunk.start + index, codes[index])
        if self._location.is_card:
            self._doubts["Read more than one number"] += (chunk.start + np.flatnonzero(keep & (spins > 1))).tolist()
        keep &= spins > 0

    def _note_odd_row(self, row: Row, at: int, codes: Bytes) -> None:
        values = [row[column.index] for column in compress(self._location.chosen, codes == INVALID)]
        if self._location.is_card:
            values = [value for value in values if value != "-"]  # Cards dash their empty cells.
        for value in values:
            self._invalid.add(value, self._rows.name_of(at))
        if not values and (codes >= BLANK).all():
            self._doubts["Found no number"].append(at)

    def warnings(self) -> list[str]:
        return [
            f"{doubt} on {counted(len(at), self._rows.noun)} of the table, first on {self._rows.name_of(at[0])}."
            for doubt, at in self._doubts.items()
            if at
        ]


def _is_between_spins(row: Row, sample: Sample) -> bool:
    """A blank row, the header again, or a heading between sittings."""
    is_header = bool(sample.title) and row[: len(sample.title)] == sample.title
    line = " ".join(row)
    # A row with its time of day is a spin that has lost its number.
    return is_header or all(map(is_blank, row)) or (is_heading(line) and ":" not in line.rstrip(": "))


def _is_total(row: Row, sample: Sample) -> bool:
    """A row at the foot that sums the table up. An average of 18 looks just like a spin."""
    at, label = next(((at, cell) for at, cell in enumerate(row) if cell[:1].isalpha()), (0, ""))
    total = _TOTAL.fullmatch(label[:40])
    if total and total["name"]:  # Max may be the dealer.
        return sum(at < len(each) and each[at][:1].isalpha() for each in sample.body) <= len(sample.body) / 2
    return bool(total)


def _described(location: InColumns) -> str:
    if location.is_card:
        return f"a card in columns {listed(location.chosen)}"
    return f"{'column' if len(location.chosen) == 1 else 'columns'} {listed(location.chosen)}"


def _colour_warnings(location: InColumns) -> list[str]:
    """A colour that is not its number's shows a slip of the pen, or that these are not the winning numbers."""
    colours = [column for column in location.others if column.kind is Kind.COLOUR]
    if len(location.chosen) > 1 or not colours:
        return []
    wrong, given = min(map(location.chosen[0].colour_clashes, colours))
    return [f"In {wrong:,} of the first {counted(given, 'row')}, the colour is not that number's."] if wrong else []
