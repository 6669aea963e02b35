"""Excel and OpenDocument sheets as rows.

Calamine sets memory aside for a whole sheet at once, and one far-off cell makes it vast, so each is measured first.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from croupier.lab.spins.formats.plain_text import text_grid
from croupier.lab.spins.reading import Grid, cited, listed
from croupier.rules.refusal import Refusal

LARGEST_FILE = 500_000_000
_MOST_CELLS = 20_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The types of record in an .xlsb that open a row, hold a cell's value, and state the sheet's extent.
_XLSB_ROW, _XLSB_VALUES, _XLSB_EXTENT = 0, range(2, 12), 148


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def too_large() -> Refusal:
    return Refusal("too_large.spins", most=LARGEST_FILE // 10**6)


def sheet_grids(data: bytes, wanted: str | None) -> tuple[dict[str, Grid], list[str]]:
    """The sheet that is wanted or else every one, hidden or not, and then the names of the others."""
    try:
        if data.startswith(_ZIP):  # An .xls is not packed, and its largest sheet is within the limit.
            _measure(zipfile.ZipFile(io.BytesIO(data)))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            chosen = [names[0], *names[1:]] if wanted is None else [sheet_named(names, wanted)]
            sheets = {name: _rows_of(book, name) for name in chosen}
    except (Refusal, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A damaged file can make the library panic, and a panic is no Exception.
        raise Refusal("bad_workbook", cause=str(error)[:100]) from None
    # A sheet is read as text, so that what was pasted into one column and never split is read too.
    grids = {name: text_grid("\n".join(rows), "row") for name, rows in sheets.items()}
    return grids, [name for name in names if name not in chosen]


def _rows_of(book: CalamineWorkbook, name: str) -> list[str]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return ["\t".join(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]


def sheet_named(names: list[str], wanted: str) -> str:
    known = {str(nth): name for nth, name in enumerate(names, 1)} | {name.strip().casefold(): name for name in names}
    if name := known.get(wanted.strip().casefold()):
        return name
    raise Refusal("no_such_sheet", sheet=cited(wanted), all=listed(names))


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).replace('"', "").split())


def _measure(archive: zipfile.ZipFile) -> None:
    """Refuse a book that is too large unpacked, or that has a sheet whose cells span too great an area."""
    if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
        raise too_large()
    for member in archive.infolist():
        kind = re.fullmatch(r"(?i)content\.xml|xl/worksheets/(?!binaryIndex)[^/]+\.(xml|bin)", member.filename)
        measure = {"content.xml": _ods_areas}.get(
            member.filename, _xlsb_areas if kind and kind[1] == "bin" else _xlsx_areas
        )
        if kind and any(area > _MOST_CELLS for area in measure(archive.open(member), member.file_size)):
            raise Refusal("too_large.sheet", most=_MOST_CELLS // 10**6)


def _xlsx_areas(sheet: IO[bytes], _size: int) -> Iterator[int]:
    """The area that the cells with values span, after each megabyte of the sheet."""
    height, width, last = 0, 0, b""
    while piece := sheet.read(1 << 20):
        cells, last = re.findall(rb' r="([A-Z]{1,3})(\d{1,10})"[^<>/]*>', last + piece), piece[-1000:]
        for letters in {letters for letters, _ in cells}:
            width = max(width, sum((letter - ord("@")) * 26**power for power, letter in enumerate(letters[::-1])))
        height = max([height, *(int(row) for _, row in cells)])
        yield height * width


def _xlsb_areas(packed: IO[bytes], size: int) -> Iterator[int]:
    """The area spanned after each cell.

    The extent that a sheet states may be only formatting, so it counts for a large sheet alone.
    """
    sheet, row, width = io.BufferedReader(packed), 0, 0  # type: ignore[type-var]

    def seven_bits_a_byte(most: int) -> int:
        (byte,) = sheet.read(1)
        return byte if byte < 0x80 or most == 1 else byte - 0x80 + (seven_bits_a_byte(most - 1) << 7)

    while sheet.peek(1):
        kind, record = seven_bits_a_byte(2), sheet.read(seven_bits_a_byte(4))
        index = int.from_bytes(record[:4], "little") + 1
        if kind == _XLSB_EXTENT and size > _MOST_CELLS:
            yield int.from_bytes(record[4:8], "little") * (int.from_bytes(record[12:16], "little") + 1)
        elif kind == _XLSB_ROW:
            row = index
        elif kind in _XLSB_VALUES:
            yield row * (width := max(width, index))


def _ods_areas(content: IO[bytes], _size: int) -> Iterator[int]:
    """Each sheet's area. Rows and cells can be marked as repeated, and the empty ones at its edges do not count."""

    def filled(markup: bytes) -> bytes:
        at = markup.rfind(b"office:value-type")
        return markup[: markup.find(b">", at)] if at >= 0 else b""

    def repeats(what: bytes, markup: bytes) -> int:
        return sum(int(count) - 1 for count in re.findall(what + rb'-repeated="(\d{1,18})"', markup))

    for sheet in map(filled, content.read().split(b"<table:table ")[1:]):
        rows = sheet.split(b"<table:table-row")[1:]
        width = max(
            (row.count(b"<table:table-cell") + repeats(b"columns", row) for row in map(filled, rows)), default=0
        )
        yield width * (len(rows) + repeats(b"rows", sheet))
