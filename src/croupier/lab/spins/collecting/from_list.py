"""Collecting spins where every value is one: one a line, or rows of any length."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from croupier.lab.spins.cells import (
    SEPARATORS_TO_SPACES,
    Kind,
    colour_in,
    is_heading,
    is_missing,
    is_number,
    kind_of,
    values_in,
)
from croupier.lab.spins.codes import BLANK, INVALID, Coder, as_array
from croupier.lab.spins.collecting.invalid import InvalidValues
from croupier.lab.spins.collecting.pooling import TableFilter
from croupier.lab.spins.found import Found, Options
from croupier.lab.spins.locating.locate import InList
from croupier.lab.spins.rows import Row, Rows
from croupier.text import quoted

# One line may hold millions of spins, which would take gigabytes if they were split all at once.
_PIECE = re.compile(r"(?s).{1,65536}\S*")


def from_list(rows: Rows, location: InList, options: Options, coder: Coder, invalid: InvalidValues) -> Found:
    tables = TableFilter(location.sample.columns[: location.labels], [], options.table)
    if location.labels:
        pieces = _labelled_rows(rows, location, tables, coder, invalid)
    else:
        pieces = _blocks(rows, location.sample.start, coder, invalid)
    found = Found(as_array(b"".join(pieces)), [])
    tables.note_choice(found)
    found.where.append(_described(location, rows.noun))
    if location.may_be_columns:
        found.warnings.append(
            f"The values were read across each {rows.noun}. If each column is a series of its own, "
            "choose one with --column; if not, --column all says so."
        )
    return found


def _described(location: InList, noun: str) -> str:
    sample = location.sample
    if len(sample.columns) == len(sample.header) == 1:
        return f"column {sample.columns[0]}"
    below = f' below "{quoted(" ".join(filter(None, sample.title)))}"' if sample.title else ""
    after = f", after the label of each {noun}" if location.labels else ""
    return f"every value{below}{after}"


def _labelled_rows(
    rows: Rows, location: InList, tables: TableFilter, coder: Coder, invalid: InvalidValues
) -> Iterator[bytes]:
    for at, row in islice(enumerate(rows), location.sample.start, None):
        if invalid.are_plenty:
            return
        if len(row) > location.labels and not is_heading(" ".join(row)) and tables.keeps_row(row):
            yield _row_codes(row[location.labels :], rows.name_of(at), coder, invalid)


def _blocks(rows: Rows, start: int, coder: Coder, invalid: InvalidValues) -> Iterator[bytes]:
    """A block of nothing but spins is read at a stroke, and any other line by line."""
    for block in rows.blocks(start):
        if invalid.are_plenty:
            return
        pieces = _PIECE.finditer(block.translate(SEPARATORS_TO_SPACES))
        codes = b"".join(coder.codes(piece[0].split()) for piece in pieces)
        if INVALID not in codes and BLANK not in codes:
            yield codes
        else:
            for at, line in enumerate(block.split("\n"), start):
                if not is_heading(line.translate(SEPARATORS_TO_SPACES)):
                    yield _row_codes(re.split("[,;|\t]", line), rows.name_of(at), coder, invalid)
        start += block.count("\n")


def _row_codes(row: Row, place: str, coder: Coder, invalid: InvalidValues) -> bytes:
    cells = [cell for cell in row if coder[cell] != BLANK]
    if len(cells) == 2 and _is_plain_word(cells[0]):
        cells = [" ".join(cells)]  # The number in `Table,3` is no spin, even if the word is skipped.
    codes = bytearray()
    colours: list[str] = []
    for cell in cells:
        if coder[cell] != INVALID:
            codes.append(coder[cell])
        elif invalid.are_plenty:
            return bytes(codes)
        else:
            values = values_in(cell)
            colours += filter(colour_in, values)
            codes.extend(_spins_among(values, cell, place, coder, invalid))
    # A colour beside a number only describes it. One with no number stands for a spin that is unknown.
    for colour in colours[len(codes) :]:
        invalid.add(colour, place)
    return bytes(codes)


def _spins_among(values: list[str], cell: str, place: str, coder: Coder, invalid: InvalidValues) -> Iterable[int]:
    spins = [code for code in coder.codes(values) if code < BLANK]
    others = [value for value in values if coder[value] == INVALID and not colour_in(value)]
    if len(spins) < 3 * sum(not is_number(value) for value in others):
        spins, others = [], [cell]  # It is a note: the 3 in `Table 3` is no spin.
    for value in others:
        invalid.add(value, place)
    return spins


def _is_plain_word(cell: str) -> bool:
    return kind_of(cell) is Kind.WORD and cell.strip(" :").isalpha() and not is_missing(cell)
