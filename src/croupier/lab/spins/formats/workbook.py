"""Excel and OpenDocument sheets as rows."""

import io
from collections.abc import Iterable
from datetime import timedelta

from croupier.lab.extra import lab_extra
from croupier.lab.spins.formats.plain_text import tabbed_rows, text_rows
from croupier.lab.spins.formats.workbook_size import check_unpacked_size
from croupier.lab.spins.rows import Rows
from croupier.rules.refusal import Refusal

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets_of(data: bytes) -> dict[str, Rows]:
    """Every sheet, hidden or not, by name."""
    with lab_extra():
        from python_calamine import CalamineWorkbook, SheetTypeEnum

    try:
        # An .xls is not packed, and its largest sheet is within the limit.
        if data.startswith(_ZIP):
            check_unpacked_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            return {name: _rows(book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in names}
    except (Refusal, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A damaged file can make the library panic, and a panic is no Exception.
        raise Refusal(
            "bad_workbook",
            "It is not a spreadsheet that can be read ({cause}). It may be damaged, locked with a password, "
            "or an archive to unpack first.",
            cause=str(error)[:100],
        ) from None


def _rows(sheet: Iterable[Iterable[object]]) -> Rows:
    rows = tabbed_rows((list(map(_cell, row)) for row in sheet), "row")
    # Text that was pasted into a sheet, and never split, sits whole in the first column.
    return rows if "\t" in rows.text else text_rows(rows.text, "row")


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace(",", "") if isinstance(value, timedelta) else str(value)
