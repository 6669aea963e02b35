"""`croupier audit`: testing recorded spins for bias."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli import spins_options as reading
from croupier.cli.options import JsonOption
from croupier.cli.output import print_json
from croupier.lab.extra import lab_extra
from croupier.lab.reports.page import check_destination
from croupier.text import inert


@lab_extra()
def audit(
    file: reading.FileArgument,
    column: reading.ColumnOption = None,
    sheet: reading.SheetOption = None,
    table: reading.TableOption = None,
    wheel: reading.WheelOption = None,
    newest_first: reading.NewestFirstOption = None,
    skip_invalid: reading.SkipInvalidOption = False,
    ongoing: Annotated[
        bool, typer.Option("--ongoing", help="Use tests that stay valid if you audit the record again as it grows.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also plot the counts around the wheel, in one page.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Test recorded spins for bias.

    The file can hold up to 500 MB.

    \b
    Example:
      croupier audit spins.csv --report wheel.html
    """
    from croupier import lab

    if report:
        check_destination(report, [file])
    spins = reading.read(
        file, column=column, sheet=sheet, table=table, wheel=wheel, newest_first=newest_first, skip_invalid=skip_invalid
    )
    result = lab.audit(spins, ongoing=ongoing)
    if report:
        result.report(report)
    if as_json:
        print_json({name: value for name, value in asdict(result).items() if not name.startswith("_")})
        return
    print(result)
    if report:
        print(f"\nThe report is in {inert(str(report))}.")
