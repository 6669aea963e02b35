"""Collecting spins where every value is one: a list, one a line, or rows of any length."""

import re
from collections.abc import Callable
from itertools import islice

from croupier.lab.spins.cells import DATE, EMPTY, STRAY, Codes, Holds, code_of, colour_in, holds, is_missing
from croupier.lab.spins.grid import Grid, Row
from croupier.lab.spins.strays import Strays

_WEEKDAY = r"(mon|tues|wednes|thurs|fri|satur|sun)day"
_HEADING = re.compile(
    rf"[-=* ]*((day|session|night|week) ?#?\d{{1,4}}|{_WEEKDAY}|({_WEEKDAY},? )?({DATE})( \d\d?:\d\d(:\d\d)?)?)[-=*: ]*"
)
_SEPARATORS = str.maketrans(",;|", "   ")
# One line may hold millions of spins, which would take gigabytes if they were split all at once.
_PIECE = re.compile(r"(?s).{1,65536}\S*")


def is_heading(line: str) -> bool:
    """A date or `Session 2` on a line of its own, between one sitting and the next."""
    return len(line) < 80 and bool(_HEADING.fullmatch(line.strip().lower()))


def spins_in(cell: str) -> bool:
    """Whether a cell holds several spins, such as `4 17 0` or `4-17-0-22`."""
    parts = _parts(cell[:200])
    return code_of(cell) == STRAY and len(parts) > 1 and all(code_of(part) < EMPTY for part in parts[:20])


def read_labelled(
    grid: Grid, start: int, labels: int, keeps: Callable[[Row], bool], codes: Codes, strays: Strays
) -> bytes:
    """The codes of every cell from row `start` on, but for the first `labels` cells of each row."""
    rows = islice(enumerate(grid.rows()), start, None)
    return b"".join(
        _read_row(row[labels:], grid.place(at), codes, strays)
        for at, row in rows
        if len(row) > labels and not strays.are_plenty and not is_heading(" ".join(row)) and keeps(row)
    )


def read_stream(grid: Grid, start: int, codes: Codes, strays: Strays) -> bytes:
    """The codes of every value from line `start` on."""
    found, at = [], start
    for block in grid.blocks(start):
        pieces = _PIECE.finditer(block.translate(_SEPARATORS))
        clean = b"".join(bytes(map(codes.__getitem__, piece[0].split())) for piece in pieces)
        if STRAY in clean or EMPTY in clean:
            clean = b"".join(
                _read_row(re.split("[,;|\t]", line), grid.place(index), codes, strays)
                for index, line in enumerate(block.split("\n"), at)
                if not is_heading(line.translate(_SEPARATORS))
            )
        found.append(clean)
        at += block.count("\n")
        if strays.are_plenty:
            break
    return b"".join(found)


def _read_row(row: Row, place: str, codes: Codes, strays: Strays) -> bytes:
    cells = [cell for cell in row if codes[cell] != EMPTY]
    if (
        len(cells) == 2
        and holds(cells[0]) is Holds.WORD
        and cells[0].strip(" :").isalpha()
        and not is_missing(cells[0])
    ):
        cells = [" ".join(cells)]  # The number in `Table,3` is no spin, even if the word is skipped.
    found = bytearray()
    for cell in cells:
        if (code := codes[cell]) != STRAY:
            found.append(code)
            continue
        if strays.are_plenty:
            return bytes(found)
        parts = _parts(cell)
        pockets = sum(codes[part] < EMPTY for part in parts)
        others = [part for part in parts if codes[part] == STRAY and not colour_in(part)]
        if pockets < 3 * sum(holds(part) is not Holds.NUMBER for part in others):
            strays.add(cell, place)  # Nor is the 3 in `Table 3`.
            continue
        found.extend(codes[part] for part in parts if codes[part] < EMPTY)
        for part in others:
            strays.add(part, place)
    # A colour beside a number only describes it. One with no number stands for a spin that is unknown.
    colours = [part for cell in cells if codes[cell] == STRAY for part in _parts(cell) if colour_in(part)]
    for extra in colours[len(found) :]:
        strays.add(extra, place)
    return bytes(found)


def _parts(cell: str) -> list[str]:
    # Three numbers joined by dashes may be a date, and two a split bet.
    if re.fullmatch(r"\d\d?( ?[-/.] ?\d\d?){3,}+[-/.]?", text := cell.strip().strip("\"'")):
        return re.findall(r"\d+", text)
    parts = text.translate(_SEPARATORS).split()
    return [part for part in parts if part not in ("-", "\u2013", "/", "->", "→")] or [cell]
