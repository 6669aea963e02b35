"""The one reader of recorded spins."""

import csv
from functools import partial

from croupier.lab.spins.codes import places_on
from croupier.lab.spins.collecting.collect import collect
from croupier.lab.spins.formats.file import Source, bytes_of, name_of
from croupier.lab.spins.formats.json_text import json_rows
from croupier.lab.spins.formats.plain_text import decoded, text_rows
from croupier.lab.spins.formats.workbook import is_workbook, sheets_of
from croupier.lab.spins.found import Found, Options
from croupier.lab.spins.locating.locate import locate
from croupier.lab.spins.record import read_record
from croupier.lab.spins.rows import Rows
from croupier.lab.spins.series import Spins, named_wheel
from croupier.lab.spins.sheets import read_one_sheet
from croupier.lab.spins.wheel import wheel_of, wheel_of_sheet
from croupier.record.reading import is_record
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel
from croupier.text import inert


def read_spins(
    source: Source,
    *,
    column: str | int | None = None,
    sheet: str | int | None = None,
    table: str | int | None = None,
    wheel: str | None = None,
    newest_first: bool | None = None,
    skip_invalid: bool = False,
) -> Spins:
    """Read the spins in a file, given by its path or already open.

    The options are those of `croupier audit`. None is needed unless the file can be read in more than one way, and
    then a `Refusal` names the one that settles it.
    """
    name = inert(name_of(source))
    options = Options(
        column=None if column is None else str(column),
        sheet=None if sheet is None else str(sheet),
        table=None if table is None else str(table),
        wheel=None if wheel is None else named_wheel(wheel),
        newest_first=newest_first,
        skip_invalid=skip_invalid,
    )
    try:
        found, their_wheel = _read_file(source, options)
    except MemoryError:
        raise Refusal("too_large", "{file}: There is not enough memory to read it. Split it.", file=name) from None
    except Refusal as refusal:
        refusal.details["file"] = name
        refusal.args = (f"{name}: {refusal}",)
        raise
    origin = f"{name} ({inert('; '.join(found.where))})"
    return Spins(their_wheel, places_on(their_wheel, found.codes), origin, map(inert, found.warnings))


def _read_file(source: Source, options: Options) -> tuple[Found, Wheel]:
    data = bytes_of(source)
    if is_workbook(data):
        found = read_one_sheet(sheets_of(data), options.sheet, partial(_read_rows, options=options))
        return found, wheel_of_sheet(found, options.wheel)
    if options.sheet is not None:
        raise Refusal("no_such_sheet", "It is not a spreadsheet, so --sheet does not apply.")
    if is_record(data):
        return read_record(data, options)
    text = decoded(data)
    del data  # It may be hundreds of megabytes.
    found = _read_rows(json_rows(text) or text_rows(text), options)
    return found, wheel_of(found, options.wheel)


def _read_rows(rows: Rows, options: Options) -> Found:
    try:
        return collect(rows, locate(rows, options.column), options)
    except csv.Error as error:
        if rows.quotes_span_lines:
            return _read_rows(rows.line_by_line(), options)
        raise Refusal("unreadable", "It cannot be read ({cause}).", cause=str(error)) from None
