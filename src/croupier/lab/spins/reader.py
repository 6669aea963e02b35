"""The one reader of files of spins. A file goes through these steps:

1. One of `formats` turns it into a grid of rows and cells.
2. `body` parts the rows from their title and foot, and `parts` checks that neither of those holds spins.
3. The body's structure says what it is: a tally (`tallies`), a list (`lists`) or a table (`tables`).
4. In a table, `columns` finds the spins and `order` puts them oldest first.
5. `pooling` keeps the spins of one table, and `pockets` names their wheel.

The reader accounts for everything. Whatever could have been spins and was not read is named in `passed_over`. If it
is as likely to be the spins as what was read, the file is refused with the option that chooses between them.
"""

import os
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from croupier.lab.spins.formats.json_text import json_grid
from croupier.lab.spins.formats.literals import unwrapped
from croupier.lab.spins.formats.plain_text import text_grid
from croupier.lab.spins.formats.web_page import is_markup, page_tables
from croupier.lab.spins.formats.workbook import LARGEST_FILE, is_workbook, sheet_grids, sheet_named, too_large
from croupier.lab.spins.order import says_newest_first
from croupier.lab.spins.parts import DOUBTS, read_grid
from croupier.lab.spins.pockets import Found, check_sheet_zeros
from croupier.lab.spins.reading import Grid, Reading, Undecided, Way, cited, listed
from croupier.lab.spins.series import Spins
from croupier.record.reading import is_record
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheel_named
from croupier.text import decoded, inert

Source: TypeAlias = str | os.PathLike[str] | BinaryIO | TextIO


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
        try:
            found = _read_file(_bytes_of(source), sheet, reading)
        except MemoryError:
            raise Refusal("too_large.memory") from None
    except Refusal as refusal:
        refusal.details["file"], refusal.args = name, (f"{name}: {refusal}",)
        raise
    return Spins(*found, name, reading.warnings, reading.account, reading.passed_over, reading.assumes_order)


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
        raise Refusal("unreadable.spins", cause=cause) from None


def _all_of(file: BinaryIO | TextIO) -> bytes:
    pieces: list[bytes] = []
    while piece := file.read(1 << 22):
        pieces.append(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        if sum(map(len, pieces)) > LARGEST_FILE:
            raise too_large()
    return b"".join(pieces)


def _read_file(data: bytes, sheet: str | None, reading: Reading) -> Found:
    if is_workbook(data):
        return _read_one_sheet(*sheet_grids(data, sheet), reading)
    if sheet is None and is_record(data):
        from croupier.lab.spins.formats.record import record_spins  # The verifier is slow to load.

        return record_spins(data, reading)
    text = decoded(data)
    del data  # It may be hundreds of megabytes.
    if is_markup(text):
        return _read_page(page_tables(text), sheet, reading)
    if sheet is not None:
        raise Refusal("no_such_sheet.no_book")
    reading.says_newest_first, text = says_newest_first(text), unwrapped(text)
    return read_grid(json_grid(text, reading) or text_grid(text), reading)


def _read_page(tables: dict[str, Grid], sheet: str | None, reading: Reading) -> Found:
    """If a web page has several tables, each counts as a sheet."""
    if sheet is not None:
        chosen = sheet_named(list(tables), sheet)
        return _read_one_sheet({chosen: tables[chosen]}, [name for name in tables if name != chosen], reading)
    return read_grid(tables["1"], reading) if len(tables) == 1 else _read_one_sheet(tables, [], reading)


def _read_one_sheet(sheets: dict[str, Grid], unopened: list[str], reading: Reading) -> Found:
    """Read the only sheet that has spins. A tally counts only where no sheet has a series."""
    read: dict[str, tuple[Found, Reading]] = {}
    refused: dict[str, Refusal] = {}
    for name, grid in sheets.items():
        trial = reading.trial()
        try:
            read[name] = read_grid(grid, trial), trial
        except Refusal as refusal:
            refused[name] = refusal
    series = [name for name, (found, _) in read.items() if not isinstance(found.spins, list)]
    rivals = series + [name for name in refused if refused[name].code in DOUBTS] or list(read)
    if len(rivals) > 1:
        advice = Remark("spins.advice.sheet", first=cited(rivals[0]))
        raise Undecided("several_sheets", sheets=listed(rivals)).offering(
            advice, *(Way("sheet", name) for name in rivals)
        )
    if not rivals or rivals[0] in refused:
        raise refused[rivals[0]] if rivals else min(refused.values(), key=lambda each: each.code == "no_spins")
    found, trial = read.pop(rivals[0])
    reading.account.append(Remark("spins.sheet", name=cited(rivals[0])))
    reading.adopt(trial)
    unread = [*read, *(name for name in refused if refused[name].code != "no_spins"), *unopened]
    reading.pass_over([Remark("spins.unread.sheet", name=cited(name)) for name in unread])
    check_sheet_zeros(found, reading)
    return found
