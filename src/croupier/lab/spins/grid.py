"""Text as rows of cells. Spreadsheets and JSON are turned into this too, so that one set of rules reads them all."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Self, TypeAlias

from croupier.lab.spins.cells import DATE
from croupier.lab.spins.source import plain

Row: TypeAlias = Sequence[str]

WIDEST_TABLE = 200
_SAMPLE_ROWS = 500
_SAMPLE_LENGTH = 200_000
_BLOCK_LENGTH = 1 << 16
# Where both are present a comma is the likelier to be part of a value, so it comes last.
_SEPARATORS = "\t;|,"
_COMMENT = re.compile(r"(?m)^ *(#(?![A-Z/0]+[!?]|N/A| *[0-9]+\b| *[,;\t|])|//|```).*")
_LABEL = re.compile(rf"(?mi)^([^,;|\t\n]{{0,40}}?(?::|\)|\d\.|{DATE})) +(?=\d\d? *[,;|\t])")


@dataclass(frozen=True)
class Grid:
    text: str
    separator: str | None
    """None stands for any run of spaces."""
    unit: str = "line"
    """What the file's owner would call a row."""
    header: Row | None = None
    """The columns' names where the format itself gives them, and then every row is data."""
    is_list: bool = False
    """Whether the format itself says that this is one list, whatever its line breaks."""
    quotes_span_lines: bool = True

    @classmethod
    def of_text(cls, text: str, unit: str = "line") -> Self:
        # Comments are emptied rather than removed, so that lines keep their numbers.
        text = without_comments(text)
        if declared := re.match(r'"?sep=(.)"?\n', text):
            return cls(text[declared.end() - 1 :], declared[1] if declared[1] not in ' "' else None, unit)
        lines = [line for line in _first_lines(text) if re.search("[0-9]", line)] or _first_lines(text)
        separator = _separator(lines)
        if separator and sum(bool(_LABEL.match(line)) for line in lines) > len(lines) / 2:
            text = _LABEL.sub(rf"\1{separator}", text)
        return cls(text, separator, unit)

    @classmethod
    def of_rows(cls, rows: Iterable[Row], unit: str, header: Row | None = None) -> Self:
        # Control characters stand in for the separators while those inside the cells are cleared away.
        text = "\1".join(map("\0".join, rows))
        for unsafe in '\n\r\t"':
            text = text.replace(unsafe, " ")
        return cls(plain(text).replace("\0", "\t").replace("\1", "\n"), "\t", unit, header)

    def line_by_line(self) -> Self:
        """The same text, read so that a stray quotation mark cannot swallow the lines after it."""
        return replace(self, quotes_span_lines=False)

    def blocks(self, start: int = 0) -> Iterator[str]:
        """The text from line `start` on, in pieces of whole lines."""
        at = 0
        for _ in range(start):
            at = self.text.find("\n", at) + 1 or len(self.text)
        while at < len(self.text):
            end = self.text.find("\n", at + _BLOCK_LENGTH) + 1 or len(self.text)
            yield self.text[at:end]
            at = end

    def rows(self) -> Iterator[Row]:
        """One row for each line."""
        return self._split(chain.from_iterable(map(io.StringIO, self.blocks())))

    def sample(self) -> list[tuple[int, Row]]:
        """The first rows with their places, without spare spaces or empty cells at their ends."""
        start, skipped = _first_filled(self.text)
        short = replace(self, text=self.text[start : start + _SAMPLE_LENGTH])
        is_whole = len(self.text) <= start + _SAMPLE_LENGTH
        rows: list[Row] = []
        try:
            rows.extend(map(_trimmed, islice(short.rows(), _SAMPLE_ROWS)))
        except csv.Error:
            if is_whole or not rows:
                raise
        is_cut_short = not is_whole and 1 < len(rows) < _SAMPLE_ROWS
        return list(enumerate(rows[:-1] if is_cut_short else rows, skipped))

    def _split(self, lines: Iterator[str]) -> Iterator[Row]:
        if '"' not in self.text:
            return (line.split(self.separator) for line in lines)
        if self.quotes_span_lines:
            return self._quoted(lines)
        return (next(csv.reader([line], delimiter=self.separator or " ", skipinitialspace=True)) for line in lines)

    def _quoted(self, lines: Iterator[str]) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self.separator or " ", skipinitialspace=True, strict=True)
        given = 0
        for row in reader:
            yield row
            given += 1
            while given < reader.line_num:
                yield ()
                given += 1

    def place(self, index: int) -> str:
        return f"{self.unit} {index + 1:,}"


def without_comments(text: str) -> str:
    if not any(mark in text for mark in ("#", "//", "```")):
        return text
    return _COMMENT.sub("", text)


def _first_filled(text: str) -> tuple[int, int]:
    """Where the first line with anything on it starts, and how many lines come before it."""
    first = re.search(r"[^\s,;|]", text)
    start = text.rfind("\n", 0, first.start() if first else 0) + 1
    return start, text.count("\n", 0, start)


def _first_lines(text: str) -> list[str]:
    start, _ = _first_filled(text)
    return [line[:2000] for line in text[start : start + _SAMPLE_LENGTH].split("\n")[:_SAMPLE_ROWS] if line.strip()]


def _separator(lines: list[str]) -> str | None:
    unquoted = [re.sub('"[^"]*"', "", line) for line in lines]
    # A tab that only pads a line, or follows another separator, separates nothing.
    if any(mark in "".join(unquoted[-3:]) for mark in ";|,"):
        unquoted = [re.sub(r"(?<=[;|,])\t+", "", line.strip()) for line in unquoted]
    shares = {mark: sum(mark in line for line in unquoted) / max(len(lines), 1) for mark in _SEPARATORS}
    best = max(shares.values())
    if best < 0.3:
        return None
    return next(mark for mark in _SEPARATORS if shares[mark] >= 0.8 * best)


def _trimmed(row: Row) -> Row:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
