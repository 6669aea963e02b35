"""A small workbook can unpack to a vast one, and one far-off cell makes a vast sheet.

The library that reads them sets memory aside for a whole sheet at once, so each is measured first.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from croupier.lab.spins.formats.file import check_file_size
from croupier.rules.refusal import Refusal

_MOST_CELLS = 20_000_000
# The types of record in an .xlsb that open a row, and that hold a cell's value.
_XLSB_ROW, _XLSB_VALUES = 0, range(2, 12)


def check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_file_size(sum(member.file_size for member in archive.infolist()))
        if any(_area(archive, name) > _MOST_CELLS for name in archive.namelist()):
            raise Refusal(
                "too_large",
                "A sheet can span at most {most} million cells. Delete any far-off cell, or save it as CSV.",
                most=_MOST_CELLS // 10**6,
            )


def _area(archive: zipfile.ZipFile, name: str) -> int:
    """How many cells a member spans, from the first to the farthest that has a value."""
    if name == "content.xml":
        return _ods_area(archive.read(name))
    if re.fullmatch(r"(?i)xl/worksheets/[^/]+\.xml", name):
        return _xlsx_area(archive.read(name))
    if re.fullmatch(r"(?i)xl/worksheets/(?!binaryIndex)[^/]+\.bin", name):
        return _xlsb_area(archive.read(name))
    return 0


def _xlsx_area(sheet: bytes) -> int:
    columns = set(re.findall(rb' r="([A-Z]{1,3})[0-9]+"[^<>/]*>', sheet))
    rows = re.findall(rb' r="[A-Z]{1,3}([0-9]{1,10})"[^<>/]*>', sheet)
    return max(map(_column_number, columns), default=0) * max(map(int, rows), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _xlsb_area(sheet: bytes) -> int:
    row = height = width = 0
    for kind, index in _xlsb_records(sheet):
        if kind == _XLSB_ROW:
            row = index
        elif kind in _XLSB_VALUES:
            height, width = max(height, row + 1), max(width, index + 1)
    return height * width


def _xlsb_records(sheet: bytes) -> Iterator[tuple[int, int]]:
    """Each record's type and its first four bytes, which for a row or a cell are its index."""
    at = 0
    while at < len(sheet):
        kind, at = _seven_bits_a_byte(sheet, at, most=2)
        length, at = _seven_bits_a_byte(sheet, at, most=4)
        yield kind, int.from_bytes(sheet[at : at + 4], "little")
        at += length


def _seven_bits_a_byte(data: bytes, at: int, *, most: int) -> tuple[int, int]:
    """A number whose bytes each say with their top bit that another follows, and where it ends."""
    number = 0
    for nth in range(most):
        byte = data[at + nth]
        number |= (byte & 0x7F) << 7 * nth
        if byte < 0x80:
            break
    return number, at + nth + 1


def _ods_area(content: bytes) -> int:
    """Rows and cells can say that they repeat, and the empty ones at a sheet's edges do so by the million."""
    area = 0
    for sheet in content.split(b"<table:table ")[1:]:
        rows = _up_to_last_value(sheet).split(b"<table:table-row")[1:]
        filled = map(_up_to_last_value, rows)
        width = max((row.count(b"<table:table-cell") + _repeats(b"columns", row) for row in filled), default=0)
        area += width * (len(rows) + _repeats(b"rows", b"".join(rows)))
    return area


def _up_to_last_value(markup: bytes) -> bytes:
    at = markup.rfind(b"office:value-type")
    return markup[: markup.find(b">", at)] if at >= 0 else b""


def _repeats(what: bytes, markup: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(what + b'-repeated="([0-9]{1,18})"', markup))
