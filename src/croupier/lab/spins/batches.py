"""A grid's rows, many at a time, so that a whole column can be taken without touching each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

from croupier.lab.spins.grid import WIDEST_TABLE, Grid, Row

_ROWS = 1000


@dataclass(frozen=True)
class Batch:
    start: int
    """The first row's place in the grid."""
    width: int
    cells: list[str]
    """Row after row, each of the same width."""

    @classmethod
    def of_rows(cls, rows: Sequence[Row], start: int) -> Self:
        lengths = set(map(len, rows))
        width = min(max(lengths), WIDEST_TABLE) or 1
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


def batches(grid: Grid, start: int) -> Iterator[Batch]:
    """The rows from `start` on."""
    if grid.separator and '"' not in grid.text:
        for block in grid.blocks(start):
            yield (batch := Batch.of_lines(block, grid.separator, start))
            start += len(batch)
        return
    rest = islice(grid.rows(), start, None)
    while rows := list(islice(rest, _ROWS)):
        yield Batch.of_rows(rows, start)
        start += len(rows)
