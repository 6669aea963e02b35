"""Excel and OpenDocument sheets as grids."""

import io
import re
import zipfile
from collections.abc import Iterable
from datetime import timedelta

from croupier.lab.extra import lab_extra
from croupier.lab.spins.grid import Grid
from croupier.lab.spins.source import LARGEST_FILE, too_large
from croupier.rules.refusal import Refusal

_MOST_CELLS = 20_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_of(data: bytes) -> dict[str, Grid]:
    """Every sheet, hidden or not, by name."""
    with lab_extra():
        from python_calamine import CalamineWorkbook, SheetTypeEnum

    try:
        _check_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            return {name: _grid(book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in names}
    except (Refusal, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A damaged file can make the library panic, and a panic is no Exception.
        raise Refusal(
            "bad_workbook",
            "It is not a spreadsheet that can be read ({cause}). It may be damaged, locked with a password, "
            "or an archive to unpack first.",
            cause=str(error)[:100],
        ) from None


def _check_size(data: bytes) -> None:
    """A small file can unpack to a vast one, and one far-off cell makes a vast sheet."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
            raise too_large()
        for name in archive.namelist():
            is_excel = re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)
            area = _excel_area if is_excel else _open_document_area
            if (is_excel or name == "content.xml") and area(archive.read(name)) > _MOST_CELLS:
                raise Refusal(
                    "too_large",
                    "A sheet can span at most {most} million cells. Delete any far-off cell, or save it as CSV.",
                    most=_MOST_CELLS // 10**6,
                )


def _excel_area(sheet: bytes) -> int:
    letters = set(re.findall(rb' r="([A-Z]{1,3})[0-9]+"[^<>/]*>', sheet))
    widths = (sum((letter - 64) * 26**power for power, letter in enumerate(each[::-1])) for each in letters)
    rows = re.findall(rb' r="[A-Z]{1,3}([0-9]{1,10})"[^<>/]*>', sheet)
    return max(widths, default=0) * max(map(int, rows), default=0)


def _open_document_area(content: bytes) -> int:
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


def _grid(rows: Iterable[Iterable[object]]) -> Grid:
    grid = Grid.of_rows((list(map(_cell, row)) for row in rows), "row")
    # Text that was pasted into a sheet, and never split, sits whole in the first column.
    return grid if "\t" in grid.text else Grid.of_text(grid.text, "row")


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace(",", "") if isinstance(value, timedelta) else str(value)
