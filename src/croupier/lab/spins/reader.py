"""The one reader of recorded spins.

A file goes one way. One of `formats` gives its rows, and `body` parts them from their title and foot. The body is a
tally (`tallies`), a list (`lists`), or else a table (`tables`), in which `columns` finds the spins and `order` sorts
them. `pooling` keeps one table's spins, and `pockets` names their wheel.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from croupier.lab.spins.body import Body
from croupier.lab.spins.formats.json_text import json_grid
from croupier.lab.spins.formats.plain_text import text_grid
from croupier.lab.spins.formats.record import record_spins
from croupier.lab.spins.formats.workbook import LARGEST_FILE, is_workbook, sheet_grids, too_large
from croupier.lab.spins.lists import list_in
from croupier.lab.spins.pockets import Found, Pockets, check_sheet_zeros
from croupier.lab.spins.reading import Grid, Reading, Undecided, Way, listed
from croupier.lab.spins.series import Spins
from croupier.lab.spins.tables import read_table
from croupier.lab.spins.tallies import tally_in
from croupier.record.reading import is_record
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheel_named
from croupier.text import decoded, inert

Source: TypeAlias = str | os.PathLike[str] | BinaryIO | TextIO
# A sheet that is refused for one of these has spins, and is a rival to the others. Notes and keys are not.
_DOUBTS = ("not_a_pocket", "several_columns", "several_tables", "padded_zero")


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
    path = source if isinstance(source, str | os.PathLike) else str(getattr(source, "name", "the input"))
    name = inert(Path(path).name.replace("<stdin>", "standard input") or str(path))
    column, sheet, table = (None if option is None else str(option) for option in (column, sheet, table))
    reading = Reading(column, table, None if wheel is None else wheel_named(wheel), newest_first, skip_invalid)
    try:
        found = _read_file(_bytes_of(source), sheet, reading)
    except MemoryError:
        raise Refusal("too_large", "{file}: There is not enough memory to read it. Split it.", file=name) from None
    except Refusal as refusal:
        refusal.details["file"], refusal.args = name, (f"{name}: {refusal}",)
        raise
    return Spins(*found, name, reading.warnings, reading.account)


def _bytes_of(source: Source) -> bytes:
    try:
        if not isinstance(source, str | os.PathLike):
            return _all_of(source)
        if Path(source).stat().st_size > LARGEST_FILE:
            raise too_large()
        with Path(source).open("rb") as file:
            return _all_of(file)
    except Refusal:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "") or str(error)
        raise Refusal("unreadable", "It cannot be read ({cause}).", cause=cause) from None


def _all_of(file: BinaryIO | TextIO) -> bytes:
    pieces: list[bytes] = []
    while piece := file.read(1 << 22):
        pieces.append(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        if sum(map(len, pieces)) > LARGEST_FILE:
            raise too_large()
    return b"".join(pieces)


def _read_file(data: bytes, sheet: str | None, reading: Reading) -> Found:
    if is_workbook(data):
        return _read_one_sheet(sheet_grids(data, sheet), reading)
    if sheet is not None:
        raise Refusal("no_such_sheet", "It is not a spreadsheet, so --sheet does not apply.")
    if is_record(data):
        return record_spins(data, reading)
    text = decoded(data)
    del data  # It may be hundreds of megabytes.
    return _read_grid(json_grid(text) or text_grid(text), reading)


def _read_grid(grid: Grid, reading: Reading) -> Found:
    body = Body(grid, reading)
    if tally := tally_in(body, reading):
        return tally
    pockets = Pockets(body, reading)
    as_list = list_in(body, reading)
    return pockets.on_their_wheel(as_list.read(pockets) if as_list else read_table(body, pockets, reading))


def _read_one_sheet(sheets: dict[str, Grid], reading: Reading) -> Found:
    """The only sheet that has spins. A tally counts only where no sheet has a series."""
    read: dict[str, tuple[Found, Reading]] = {}
    refused: dict[str, Refusal] = {}
    for name, grid in sheets.items():
        its_own = replace(reading, account=[Remark("sheet", "sheet {name}", name=listed([name]))], warnings=[])
        try:
            read[name] = _read_grid(grid, its_own), its_own
        except Refusal as refusal:
            refused[name] = refusal
    series = [name for name, (found, _) in read.items() if not isinstance(found.spins, list)]
    rivals = series + [name for name in refused if refused[name].code in _DOUBTS] or list(read)
    if len(rivals) > 1:
        wording = "Sheets {sheets} could each hold the spins. Choose one, as in --sheet {first}."
        doubt = Undecided("several_sheets", wording, sheets=listed(rivals), first=listed(rivals[:1]))
        raise doubt.offering(*(Way("sheet", name) for name in rivals))
    if not rivals or rivals[0] in refused:
        raise refused[rivals[0]] if rivals else min(refused.values(), key=lambda each: each.code == "no_spins")
    found, its_own = read[rivals[0]]
    reading.account, reading.warnings = its_own.account, its_own.warnings
    check_sheet_zeros(found, reading)
    return found
