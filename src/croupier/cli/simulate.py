"""`croupier simulate`: what a betting system does on a fair wheel or a biased one."""

from pathlib import Path
from typing import Annotated, Any

import typer

from croupier.cli.options import JsonOption
from croupier.cli.system_options import (
    SYSTEMS,
    ReportOption,
    TraceOption,
    by_name,
    check_names,
    deliver,
    with_playing_options,
)
from croupier.lab.extra import lab_extra
from croupier.lab.reports.page import check_destination

_INTERRUPTED = 130


@with_playing_options
@lab_extra()
def simulate(
    *,
    systems: Annotated[list[str], SYSTEMS],
    spins: Annotated[
        int | None, typer.Option(metavar="N", help="The most spins in a session: 100, or a million with a --goal.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Work out every chance, with no sampling.")] = False,
    sessions: Annotated[
        int | None, typer.Option(metavar="N", help="How many to sample: 100,000, or 10,000 in plain Python.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same spins.")] = None,
    threads: Annotated[int | None, typer.Option(metavar="N", help="The default is one for each core.")] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=A,B,C",
            help="Try each value of unit, bankroll, goal, stop-loss, spins, max-bet or a name for --set. Up to twice.",
        ),
    ] = None,
    bias: Annotated[
        list[str] | None, typer.Option(metavar="CHANCES", help='Play a biased wheel, such as "17=1/30, 20=3%".')
    ] = None,
    bias_from: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play the wheel that these recorded spins suggest.")
    ] = None,
    trace: TraceOption = False,
    report: ReportOption = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Play a betting system many times, or solve it exactly.

    \b
    Examples:
      croupier simulate martingale --bankroll 1000 --spins 1000
      croupier simulate flat bold --bankroll 20 --goal 40 --exact
      croupier simulate martingale --vary goal=110,130,160 --exact
    """
    from croupier.lab import simulation

    check_names(systems)
    if report:
        check_destination(report, [*systems, options["house"], *([str(bias_from)] if bias_from else [])])
    results = simulation.simulate(
        [*systems],
        spins=spins,
        exact=exact,
        sessions=sessions,
        seed=seed,
        threads=threads,
        vary=by_name(vary, "--vary"),
        bias=", ".join(bias) if bias else None,
        bias_from=bias_from,
        **options,
    )
    deliver(results, trace=trace, report=report, as_json=as_json)
    if results[0].interrupted:
        raise typer.Exit(_INTERRUPTED)
