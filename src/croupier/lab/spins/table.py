"""Collecting spins from the columns of a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import EMPTY, STRAY, Codes, Holds, is_blank
from croupier.lab.spins.columns import Column
from croupier.lab.spins.grid import Grid, Row
from croupier.lab.spins.outline import Outline
from croupier.lab.spins.pooling import Pool
from croupier.lab.spins.series import Bytes, counted
from croupier.lab.spins.shape import Table
from croupier.lab.spins.strays import Strays
from croupier.lab.spins.stream import is_heading

_BATCH = 1000
_TOTAL = re.compile(r"(?i)\s*((grand |sub)?totals?|sum|summe|gesamt|count|average|mean|median|min|max)\W*")


@dataclass
class Collected:
    codes: Bytes
    """A row for each row of the table that has spins, and a column for each chosen column."""
    times: list[list[str]]
    """The same rows' cells in each column of times."""
    warnings: list[str] = field(default_factory=list)


def read_table(
    grid: Grid, outline: Outline, table: Table, clocks: list[Column], pool: Pool, codes: Codes, strays: Strays
) -> Collected:
    found: list[Bytes] = [np.empty((0, len(table.chosen)), np.uint8)]
    times: list[list[str]] = [[] for _ in clocks]
    gaps: list[int] = []
    totals: list[int] = []
    for start, rows, is_last in _batches(grid, outline.start):
        read = np.stack([_codes(rows, column, codes) for column in table.chosen], axis=1)
        keep = pool.keeps(rows, has_spin=(read < EMPTY).any(axis=1))
        for index in _totals(rows) if is_last else ():
            if keep[index] and (read[index] != EMPTY).any():
                totals.append(start + index)
            keep[index] = False
        for index in np.flatnonzero(keep & ((read == STRAY).any(axis=1) | (read == EMPTY).all(axis=1))).tolist():
            row = [cell.strip() for cell in rows[index]]
            if all(map(is_blank, row)) or row[: len(outline.title)] == outline.title or is_heading(" ".join(row)):
                keep[index] = False
                continue
            cells = [row[column.index] for column, code in zip(table.chosen, read[index], strict=True) if code == STRAY]
            for cell in (cells := [cell for cell in cells if cell != "-" or not table.is_card]):
                strays.add(cell, grid.place(start + index))
            if not cells and (read[index] >= EMPTY).all():
                gaps.append(start + index)
        keep &= (read < EMPTY).any(axis=1)
        found.append(read[keep])
        kept = rows if keep.all() else [rows[index] for index in np.flatnonzero(keep)]
        for cells, clock in zip(times, clocks, strict=True):
            cells += clock.cells_in(kept)
        if strays.are_plenty:
            break
    warnings = [f"Left out the totals on {grid.place(totals[0])}."] if totals else []
    if gaps:
        warnings.append(
            f"Found no number on {counted(len(gaps), grid.unit)} of the table, first on {grid.place(gaps[0])}."
        )
    return Collected(np.concatenate(found), times, warnings)


def _batches(grid: Grid, start: int) -> Iterator[tuple[int, list[Row], bool]]:
    rows = islice(grid.rows(), start, None)
    batch = list(islice(rows, _BATCH))
    while batch:
        following = list(islice(rows, _BATCH))
        if len(following) < _BATCH:
            batch, following = batch + following, []
        yield start, batch, not following
        start, batch = start + len(batch), following


def _codes(rows: list[Row], column: Column, codes: Codes) -> NDArray[np.uint8]:
    return np.frombuffer(bytes(map(codes.__getitem__, column.cells_in(rows))), np.uint8)


def _totals(rows: list[Row]) -> list[int]:
    """Rows at the foot of a table that sum it up. An average of 18 looks just like a spin."""
    labels = (next((cell for cell in row if cell.strip() and not cell.strip()[0].isdigit()), "") for row in rows)
    return [index for index, label in enumerate(labels) if _TOTAL.fullmatch(label[:40])]


def colour_warnings(table: Table, columns: list[Column]) -> list[str]:
    """A colour that is not its number's shows a slip of the pen, or that these are not the winning numbers."""
    colours = [column for column in columns if column.kind is Holds.COLOUR]
    if len(table.chosen) > 1 or not colours:
        return []
    wrong, given = min(table.chosen[0].clashes(column) for column in colours)
    return [f"In {wrong:,} of the first {counted(given, 'row')}, the colour is not that number's."] if wrong else []
