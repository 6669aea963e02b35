"""The one reader of recorded spins."""

from croupier.lab.spins.documents import json_grid
from croupier.lab.spins.extraction import Extract, Options, extract
from croupier.lab.spins.grid import Grid
from croupier.lab.spins.record import read_record
from croupier.lab.spins.series import Spins, named_wheel
from croupier.lab.spins.shape import no_spins
from croupier.lab.spins.source import Source, bytes_of, name_of, text_of
from croupier.lab.spins.workbook import is_workbook, sheets_of
from croupier.lab.spins.zeros import indices_on, wheel_of
from croupier.record.reading import is_record
from croupier.rules.refusal import Refusal, inert, quoted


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
        _text(column), _text(table), None if wheel is None else named_wheel(wheel), newest_first, skip_invalid
    )
    try:
        data = bytes_of(source)
        if from_sheet := is_workbook(data):
            found = _from_workbook(sheets_of(data), _text(sheet), options)
        elif sheet is not None:
            raise Refusal("no_such_sheet", "It is not a spreadsheet, so --sheet does not apply.")
        elif is_record(data):
            if column is not None or newest_first:
                raise Refusal("record_options", "It is a room's record, so --column and --newest-first do not apply.")
            return read_record(data, name, options.table, options.wheel)
        else:
            text = text_of(data)
            del data  # It may be hundreds of megabytes.
            found = extract(json_grid(text) or Grid.of_text(text), options)
        chosen, warnings = wheel_of(found.codes, options.wheel, from_sheet=from_sheet)
    except MemoryError:
        raise Refusal("too_large", "{file}: There is not enough memory to read it. Split it.", file=name) from None
    except Refusal as refusal:
        refusal.details["file"] = name
        refusal.args = (f"{name}: {refusal}",)
        raise
    origin = f"{name} ({inert('; '.join(found.account))})"
    return Spins(chosen, indices_on(chosen, found.codes), origin, tuple(map(inert, found.warnings + warnings)))


def _text(option: str | int | None) -> str | None:
    return None if option is None else str(option)


def _from_workbook(sheets: dict[str, Grid], wanted: str | None, options: Options) -> Extract:
    if wanted is not None:
        name = _sheet_named(list(sheets), wanted)
        sheets = {name: sheets[name]}
    outcomes: dict[str, Extract | Refusal] = {}
    for name, grid in sheets.items():
        try:
            outcomes[name] = found = extract(grid, options)
            found.account.insert(0, f'sheet "{quoted(name)}"')
        except Refusal as refusal:
            if grid.text.strip():
                outcomes[name] = refusal
    # Notes and tallies beside the spins are no rivals to them, but spins with a fault in them are.
    rivals = [
        name for name, outcome in outcomes.items() if isinstance(outcome, Extract) or _has_spins(outcome, sheets[name])
    ]
    if len(rivals) > 1:
        raise Refusal(
            "several_sheets",
            'Sheets {sheets} could each hold the spins. Choose one, as in --sheet "{first}".',
            sheets=_listed(rivals),
            first=quoted(rivals[0]),
        )
    outcome = outcomes[rivals[0]] if rivals else next(iter(outcomes.values()), no_spins())
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _has_spins(refusal: Refusal, grid: Grid) -> bool:
    is_in_doubt = refusal.code in ("not_a_pocket", "several_columns", "several_tables")
    return is_in_doubt and sum(word.isdecimal() for word in grid.text[:10_000].split()) >= 3


def _sheet_named(names: list[str], wanted: str) -> str:
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    if name := (by_number | {name.strip().casefold(): name for name in names}).get(wanted.strip().casefold()):
        return name
    raise Refusal(
        "no_such_sheet", 'It has no sheet "{sheet}". It has {sheets}.', sheet=quoted(wanted), sheets=_listed(names)
    )


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{quoted(name)}"' for name in names[:12]) + ", ..." * (len(names) > 12)
