"""A file as rows of cells. Every format becomes this, so that one set of rules reads them all."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Self, TypeAlias

Row: TypeAlias = Sequence[str]

MOST_COLUMNS = 200
SAMPLE_ROWS = 500
SAMPLE_LENGTH = 200_000
_BLOCK_LENGTH = 1 << 16


@dataclass(frozen=True)
class Rows:
    """The rows stay one text until they are read, since millions of separate cells would take gigabytes."""

    text: str
    separator: str | None
    """None stands for any run of spaces."""
    noun: str = "line"
    """What the file's owner would call a row."""
    header: Row | None = None
    """The columns' names where the format itself gives them, and then every row is data."""
    is_list: bool = False
    """Whether the format itself says that this is one list, whatever its line breaks."""
    quotes_span_lines: bool = True

    def line_by_line(self) -> Self:
        """The same text, read so that a stray quotation mark cannot swallow the lines after it."""
        return replace(self, quotes_span_lines=False)

    def name_of(self, index: int) -> str:
        return f"{self.noun} {index + 1:,}"

    def blocks(self, start: int = 0) -> Iterator[str]:
        """The text from line `start` on, in pieces of whole lines."""
        at = 0
        for _ in range(start):
            at = self.text.find("\n", at) + 1 or len(self.text)
        while at < len(self.text):
            end = self.text.find("\n", at + _BLOCK_LENGTH) + 1 or len(self.text)
            yield self.text[at:end]
            at = end

    def __iter__(self) -> Iterator[Row]:
        """One row for each line."""
        lines = chain.from_iterable(map(io.StringIO, self.blocks()))
        if '"' not in self.text:
            return (line.split(self.separator) for line in lines)
        if self.quotes_span_lines:
            return self._unquoted(lines)
        return (next(csv.reader([line], delimiter=self.separator or " ", skipinitialspace=True)) for line in lines)

    def _unquoted(self, lines: Iterator[str]) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self.separator or " ", skipinitialspace=True, strict=True)
        given = 0
        for row in reader:
            yield row
            given += 1
            while given < reader.line_num:  # A row that spans lines is followed by empty ones, to keep the count.
                yield ()
                given += 1

    def first(self) -> list[tuple[int, Row]]:
        """The first rows with their indices, without spare spaces or empty cells at their ends."""
        start = first_filled_line(self.text)
        beginning = replace(self, text=self.text[start : start + SAMPLE_LENGTH])
        is_whole = len(self.text) <= start + SAMPLE_LENGTH
        rows: list[Row] = []
        try:
            rows.extend(map(_trimmed, islice(beginning, SAMPLE_ROWS)))
        except csv.Error:
            if is_whole or not rows:
                raise
        if not is_whole and 1 < len(rows) < SAMPLE_ROWS:
            rows.pop()  # It was cut short.
        return list(enumerate(rows, self.text.count("\n", 0, start)))


def first_filled_line(text: str) -> int:
    """Where the first line with anything on it starts."""
    first = re.search(r"[^\s,;|]", text)
    return text.rfind("\n", 0, first.start() if first else 0) + 1


def _trimmed(row: Row) -> Row:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
