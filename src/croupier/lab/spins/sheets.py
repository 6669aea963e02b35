"""Which of a workbook's sheets holds the spins."""

from collections.abc import Callable

from croupier.lab.spins.found import Found
from croupier.lab.spins.refusals import listed, no_spins
from croupier.lab.spins.rows import Rows
from croupier.rules.refusal import Refusal
from croupier.text import quoted


def read_one_sheet(sheets: dict[str, Rows], wanted: str | None, read: Callable[[Rows], Found]) -> Found:
    """What `read` finds on the sheet that is wanted, or else on the only one that has spins."""
    names = list(sheets) if wanted is None else [_sheet_named(list(sheets), wanted)]
    found: dict[str, Found] = {}
    refused: dict[str, Refusal] = {}
    for name in names:
        try:
            found[name] = read(sheets[name])
        except Refusal as refusal:
            if sheets[name].text.strip():
                refused[name] = refusal
    # Notes and tallies beside the spins are no rivals to them, but spins with a fault in them are.
    rivals = [name for name in names if name in found or (name in refused and _has_spins(sheets[name], refused[name]))]
    if not rivals:
        raise next(iter(refused.values()), no_spins())
    name = rivals[0]
    if len(rivals) > 1:
        wording = 'Sheets {sheets} could each hold the spins. Choose one, as in --sheet "{first}".'
        raise Refusal("several_sheets", wording, sheets=_listed(rivals), first=quoted(name))
    if name in refused:
        raise refused[name]
    found[name].where.insert(0, f'sheet "{quoted(name)}"')
    return found[name]


def _has_spins(sheet: Rows, refusal: Refusal) -> bool:
    is_in_doubt = refusal.code in ("not_a_pocket", "several_columns", "several_tables")
    return is_in_doubt and sum(word.isdecimal() for word in sheet.text[:10_000].split()) >= 3


def _sheet_named(names: list[str], wanted: str) -> str:
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    by_name = {name.strip().casefold(): name for name in names}
    if name := (by_number | by_name).get(wanted.strip().casefold()):
        return name
    raise Refusal(
        "no_such_sheet", 'It has no sheet "{sheet}". It has {sheets}.', sheet=quoted(wanted), sheets=_listed(names)
    )


def _listed(names: list[str]) -> str:
    return listed([f'"{quoted(name)}"' for name in names])
