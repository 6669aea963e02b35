"""`croupier simulate`: what a betting system does on a fair wheel."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli import system_options as playing
from croupier.cli.options import HouseOption, JsonOption, OnZeroOption
from croupier.lab.extra import lab_extra
from croupier.lab.reports.page import check_destination
from croupier.rules.house_file import DEFAULT_HOUSE

if TYPE_CHECKING:
    from croupier.lab import Simulation

_KEYS = ("system", "exact", "mean_final", "sd_final", "mean_spins", "mean_staked", "house_edge")
_KEYS_OF_CHANCES = ("p_ruin", "p_goal", "p_ahead", "p_maximum", "p_cut_off", "percentiles")
_SAMPLED_KEYS = ("intervals", "percentile_intervals", "resolution", "sessions", "total_spins", "seed", "seconds")
_INTERRUPTED = 130


@lab_extra()
def simulate(
    context: typer.Context,
    systems: Annotated[list[str], playing.SYSTEMS],
    house: HouseOption = DEFAULT_HOUSE,
    on: playing.OnOption = "red",
    unit: playing.UnitOption = "1",
    bankroll: playing.BankrollOption = "100",
    goal: playing.GoalOption = None,
    spins: Annotated[
        int | None, typer.Option(metavar="N", help="The most spins in a session: 100, or a million with a --goal.")
    ] = None,
    max_bet: playing.MaxBetOption = None,
    at_max: playing.AtMaxOption = "cap",
    when_short: playing.WhenShortOption = "stop",
    after: playing.AfterOption = None,
    on_zero: OnZeroOption = "half",
    line: playing.LineOption = None,
    exact: Annotated[bool, typer.Option("--exact", help="Work out every chance, with no sampling.")] = False,
    sessions: Annotated[
        int | None, typer.Option(metavar="N", help="How many to sample: 100,000, or 10,000 in plain Python.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same spins.")] = None,
    threads: Annotated[int | None, typer.Option(metavar="N", help="The default is one for each core.")] = None,
    trace: playing.TraceOption = False,
    report: playing.ReportOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a betting system many times, or solve it exactly.

    \b
    Examples:
      croupier simulate martingale --bankroll 1000 --spins 1000
      croupier simulate flat bold --bankroll 20 --goal 40 --exact
    """
    from croupier.lab import simulation

    if report:
        check_destination(report)
    options = playing.shared(context.params)
    results = simulation.simulate([*systems], sessions=sessions, seed=seed, threads=threads, exact=exact, **options)
    if report:
        results.report(report)
    if as_json:
        playing.print_answers([_answer(result, trace) for result in results])
    else:
        traces = [(f"{each.system}, the first session of seed {each.seed}:", each.trace()) for each in results if trace]
        playing.print_results(results, traces, report)
    if results[0].interrupted:
        raise typer.Exit(_INTERRUPTED)


def _answer(result: "Simulation", trace: bool) -> dict[str, object]:
    sampled = () if result.exact else (*_SAMPLED_KEYS, "interrupted", "not_compiled")
    answer = {key: getattr(result, key) for key in (*_KEYS, *_KEYS_OF_CHANCES, *sampled)}
    if result.exact:
        answer["distribution"] = dict(zip(map("{:.2f}".format, result.outcomes), result.chances.tolist(), strict=True))
    if trace:
        answer |= {"seed": result.seed, "trace": [asdict(line) for line in result.trace().lines]}
    return answer
