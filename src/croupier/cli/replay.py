"""`croupier replay`: what a betting system would have done on recorded spins."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli import spins_options as reading
from croupier.cli.options import JsonOption
from croupier.cli.system_options import SYSTEMS, ReportOption, TraceOption, check_names, deliver, with_playing_options
from croupier.lab.extra import lab_extra
from croupier.lab.reports.page import check_destination
from croupier.lab.systems.loading import BUILT_IN, SUFFIXES
from croupier.remark import Remark
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from croupier.lab import Replay

_LONGEST_FOLLOWED = 200_000


@with_playing_options
@lab_extra()
def replay(
    *,
    systems: Annotated[list[str] | None, SYSTEMS] = None,
    file: reading.FileArgument,
    spins: Annotated[int | None, typer.Option(metavar="N", help="The most spins in a session, if not all.")] = None,
    repeat: Annotated[bool, typer.Option("--repeat", help="Start a fresh session after each ending.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="For lucky numbers, and for table.random.")] = 0,
    column: reading.ColumnOption = None,
    sheet: reading.SheetOption = None,
    table: reading.TableOption = None,
    wheel: reading.WheelOption = None,
    newest_first: reading.NewestFirstOption = None,
    skip_invalid: reading.SkipInvalidOption = False,
    trace: TraceOption = False,
    report: ReportOption = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Play a betting system over recorded spins.

    \b
    Example:
      croupier replay martingale spins.csv --bankroll 100 --goal 120 --repeat
    """
    from croupier.lab import replaying

    if not systems or file in BUILT_IN or file.lower().endswith(SUFFIXES):
        raise Refusal("no_system.to-replay")
    if all(word.strip(",").isdecimal() for word in (systems[-1], file)):
        raise Refusal("no_file.spins-typed")
    check_names(systems)
    if report:
        check_destination(report, [file, *systems, options["house"]])
    recorded = reading.read(
        file, column=column, sheet=sheet, table=table, wheel=wheel, newest_first=newest_first, skip_invalid=skip_invalid
    )
    results = replaying.replay([*systems], recorded, spins=spins, repeat=repeat, seed=seed, **options)
    deliver(results, trace=trace, report=report, as_json=as_json, more=_next_bet)


def _next_bet(result: "Replay") -> dict[str, Any]:
    """The key `next`. It is left out where it would take long to find, or where the system fails on that very spin."""
    last = result.sessions[-1]
    if last.ending == "spins" and last.spins > _LONGEST_FOLLOWED:
        return {}
    try:
        return {"next": result.next}
    except Refusal as refusal:
        return {"warnings": [*result.warnings, Remark("follow.no-next", why=refusal.remark)]}
