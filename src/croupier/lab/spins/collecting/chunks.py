"""Rows, many at a time, so that a whole column can be taken without touching each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.rows import MOST_COLUMNS, Row, Rows

Mask: TypeAlias = NDArray[np.bool_]
"""A yes or no for each row of a chunk."""

_ROWS = 1000


@dataclass(frozen=True)
class Chunk:
    start: int
    """The first row's index in the file."""
    width: int
    cells: list[str]
    """Row after row, each of the same width."""

    @classmethod
    def of_rows(cls, rows: Sequence[Row], start: int) -> Self:
        lengths = set(map(len, rows))
        width = min(max(lengths), MOST_COLUMNS) or 1
        if lengths != {width}:
            rows = [[*row[:width], *[""] * (width - len(row))] for row in rows]
        return cls(start, width, list(chain.from_iterable(rows)))

    @classmethod
    def of_lines(cls, block: str, separator: str, start: int) -> Self:
        # One split does for all the lines if each line's end, as a cell of its own, then falls in the same column.
        block = block.removesuffix("\n")
        lines, cells = block.count("\n") + 1, block.replace("\n", f"{separator}\n{separator}").split(separator)
        cells.append("\n")
        width, spare = divmod(len(cells), lines)
        if not spare and cells[width - 1 :: width].count("\n") == lines:
            return cls(start, width, cells)
        return cls.of_rows([line.split(separator) for line in block.split("\n")], start)

    def __len__(self) -> int:
        return len(self.cells) // self.width

    def column(self, index: int) -> list[str]:
        return self.cells[index :: self.width] if index < self.width else [""] * len(self)

    def row(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.cells[index * self.width : (index + 1) * self.width]]


def chunks(rows: Rows, start: int) -> Iterator[Chunk]:
    """The rows from `start` on."""
    if rows.separator and '"' not in rows.text:
        for block in rows.blocks(start):
            chunk = Chunk.of_lines(block, rows.separator, start)
            yield chunk
            start += len(chunk)
        return
    rest = islice(rows, start, None)
    while some := list(islice(rest, _ROWS)):
        yield Chunk.of_rows(some, start)
        start += len(some)
