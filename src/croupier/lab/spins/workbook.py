"""Excel and OpenDocument sheets as grids."""

import io
import re
import zipfile
from datetime import timedelta

from croupier.lab.extra import lab_extra
from croupier.lab.spins.grid import Grid
from croupier.lab.spins.source import LARGEST_FILE, too_large
from croupier.rules.refusal import Refusal

_MOST_CELLS = 50_000_000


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
            sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged file can make the library panic, and a panic is no Exception.
        raise Refusal(
            "bad_workbook",
            "It is not a spreadsheet that can be read ({cause}). It may be damaged, locked with a password, "
            "or an archive to unpack first.",
            cause=str(error)[:100],
        ) from None
    return {name: _grid([list(map(_cell, row)) for row in rows]) for name, rows in sheets.items()}


def _check_size(data: bytes) -> None:
    """A small file can unpack to a vast one, and one far-off cell makes a vast sheet."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
            raise too_large()
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name) and _area(archive.read(name)) > _MOST_CELLS:
                raise Refusal(
                    "too_large",
                    "A sheet can span at most {most} million cells. Delete any far-off cell, or save it as CSV.",
                    most=_MOST_CELLS // 10**6,
                )


def _area(sheet: bytes) -> int:
    letters = set(re.findall(rb'c r="([A-Z]{1,3})[0-9]+"[^>/]*>', sheet))
    widths = (sum((letter - 64) * 26**power for power, letter in enumerate(each[::-1])) for each in letters)
    if (width := max(widths, default=0)) <= 26:
        return 0
    return width * max(map(int, re.findall(rb'c r="[A-Z]{1,3}([0-9]{1,9})"[^>/]*>', sheet)), default=0)


def _grid(rows: list[list[str]]) -> Grid:
    grid = Grid.of_rows(rows, "row")
    # Text that was pasted into a sheet, and never split, sits whole in the first column.
    return grid if "\t" in grid.text else Grid.of_text(grid.text, "row")


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace(",", "") if isinstance(value, timedelta) else str(value)
