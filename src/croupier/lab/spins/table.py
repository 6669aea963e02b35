"""Collecting spins from the columns of a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from croupier.lab.spins.batches import Batch, batches
from croupier.lab.spins.cells import EMPTY, STRAY, Codes, Holds, is_blank
from croupier.lab.spins.columns import Column
from croupier.lab.spins.grid import Grid, Row
from croupier.lab.spins.outline import Outline
from croupier.lab.spins.pooling import Pool
from croupier.lab.spins.series import Bytes, counted
from croupier.lab.spins.shape import Table
from croupier.lab.spins.strays import Strays
from croupier.lab.spins.stream import is_heading
from croupier.lab.spins.times import Clock

_FOOT = 2000
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?( spins)?|sum|summe|gesamt|count|average|mean|median|(min|max))\W*")


@dataclass
class Collected:
    codes: Bytes
    """A row for each row of the table that has spins, and a column for each chosen column."""
    warnings: list[str]


def read_table(
    grid: Grid, outline: Outline, table: Table, clocks: list[Clock], pool: Pool, codes: Codes, strays: Strays
) -> Collected:
    found: list[Bytes] = [np.empty((0, len(table.chosen)), np.uint8)]
    gaps: list[int] = []
    totals: list[int] = []
    crowded: list[int] = []
    foot = grid.text.count("\n") - _FOOT
    for batch in batches(grid, outline.start):
        read = np.array([codes.of(batch.column(column.index)) for column in table.chosen]).T
        spins = (read < EMPTY).sum(axis=1)
        keep = pool.keeps(batch, has_spin=spins > 0)
        for index in _totals(batch, foot, outline):
            totals += [batch.start + index] * bool(keep[index] and (read[index] != EMPTY).any())
            keep[index] = False
        for index in np.flatnonzero(keep & ((read == STRAY).any(axis=1) | (spins == 0))).tolist():
            row = batch.row(index)
            if _is_furniture(row, outline):
                keep[index] = False
                continue
            cells = [row[column.index] for column, code in zip(table.chosen, read[index], strict=True) if code == STRAY]
            for cell in (cells := [cell for cell in cells if cell != "-" or not table.is_card]):
                strays.add(cell, grid.place(batch.start + index))
            gaps += [batch.start + index] * (not cells and not spins[index])
        keep &= spins > 0
        if table.is_card:
            crowded += (batch.start + np.flatnonzero(keep & (spins > 1))).tolist()
        found.append(read[keep])
        for clock in clocks:
            cells = batch.column(clock.column.index)
            clock.add(cells if keep.all() else list(compress(cells, keep.tolist())))
        if strays.are_plenty:
            break
    doubts = {"Left out the totals": totals, "Found no number": gaps, "Read more than one number": crowded}
    warnings = [
        f"{doubt} on {counted(len(rows), grid.unit)} of the table, first on {grid.place(rows[0])}."
        for doubt, rows in doubts.items()
        if rows
    ]
    return Collected(np.concatenate(found), warnings)


def _is_furniture(row: Row, outline: Outline) -> bool:
    """A blank row, the header again, or a heading between sittings."""
    is_header = bool(outline.title) and row[: len(outline.title)] == outline.title
    # A row with its time of day is a spin that has lost its number.
    return is_header or all(map(is_blank, row)) or (is_heading(line := " ".join(row)) and ":" not in line.rstrip(": "))


def _totals(batch: Batch, foot: int, outline: Outline) -> Iterator[int]:
    """Rows at the foot of a table that sum it up. An average of 18 looks just like a spin."""
    for index in range(max(foot - batch.start, 0), len(batch)):
        at, label = next(((at, cell) for at, cell in enumerate(batch.row(index)) if cell[:1].isalpha()), (0, ""))
        # Max may be the dealer.
        if (total := _TOTAL.fullmatch(label[:40])) and not (total[4] and _holds_names(outline.body, at)):
            yield index


def _holds_names(rows: list[Row], at: int) -> bool:
    return sum(at < len(row) and row[at][:1].isalpha() for row in rows) > len(rows) / 2


def colour_warnings(table: Table, columns: list[Column]) -> list[str]:
    """A colour that is not its number's shows a slip of the pen, or that these are not the winning numbers."""
    colours = [column for column in columns if column.kind is Holds.COLOUR]
    if len(table.chosen) > 1 or not colours:
        return []
    wrong, given = min(table.chosen[0].clashes(column) for column in colours)
    return [f"In {wrong:,} of the first {counted(given, 'row')}, the colour is not that number's."] if wrong else []
