"""`croupier audit`: testing recorded spins for bias."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli import spins_options as reading
from croupier.cli.options import JsonOption
from croupier.cli.output import print_json, print_table
from croupier.lab.extra import lab_extra
from croupier.lab.page import check_destination
from croupier.rules.refusal import inert

if TYPE_CHECKING:
    from croupier.lab.auditing import Audit

_ACROSS = 10


@lab_extra()
def audit(
    file: reading.FileArgument,
    column: reading.ColumnOption = None,
    sheet: reading.SheetOption = None,
    table: reading.TableOption = None,
    wheel: reading.WheelOption = None,
    newest_first: reading.NewestFirstOption = None,
    skip_invalid: reading.SkipInvalidOption = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also draw the counts around the wheel, in one page.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Test recorded spins for bias.

    The file can hold up to 500 MB.

    \b
    Example:
      croupier audit spins.csv --report wheel.html
    """
    from croupier.lab import auditing

    if report:
        check_destination(report)
    spins = reading.read(
        file, column=column, sheet=sheet, table=table, wheel=wheel, newest_first=newest_first, skip_invalid=skip_invalid
    )
    result = auditing.audit(spins)
    if report:
        result.report(report)
    if as_json:
        print_json(asdict(result))
        return
    _print_audit(result)
    if report:
        print()
        reading.print_paragraph(f"The report is in {inert(str(report))}.")


def _print_audit(result: "Audit") -> None:
    from croupier.lab.auditing.result import TEST_HEADINGS, note_on_even_chances, note_on_tests, rows_of_tests

    reading.print_paragraph(result.read)
    for warning in result.warnings:
        reading.print_paragraph(f"Warning: {warning}")
    print(f"\nCounts, clockwise round the wheel ({result.spins / result.pockets:,.1f} due in each pocket):\n")
    pockets, counts = list(result.counts), [f"{count:,}" for count in result.counts.values()]
    width = max(4, *map(len, counts)) + 1
    for start in range(0, result.pockets, _ACROSS):
        for label, cells in (("Pocket", pockets), ("Count", counts)):
            print(f"{label:6}" + "".join(cell.rjust(width) for cell in cells[start : start + _ACROSS]))
        print()
    reading.print_paragraph(note_on_even_chances(result))
    print()
    print_table(TEST_HEADINGS, rows_of_tests(result))
    for text in (note_on_tests(result), *result.verdict.splitlines()):
        print()
        reading.print_paragraph(text)
