"""`croupier replay`: what a betting system would have done on recorded spins."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli import spins_options as reading
from croupier.cli import system_options as playing
from croupier.cli.options import HouseOption, JsonOption, OnZeroOption
from croupier.lab.extra import lab_extra
from croupier.lab.reports.page import check_destination
from croupier.lab.systems.loading import BUILT_IN
from croupier.rules.house_file import DEFAULT_HOUSE
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from croupier.lab import Replay

_KEYS = ("system", "final", "spins", "staked", "spins_bet", "read", "warnings")
_KEYS_OF_LUCK = ("trials", "p_as_good", "p_as_bad", "interval")


@lab_extra()
def replay(
    context: typer.Context,
    *,
    systems: Annotated[list[str] | None, playing.SYSTEMS] = None,
    file: reading.FileArgument,
    repeat: Annotated[bool, typer.Option("--repeat", help="Start a fresh session after each ending.")] = False,
    house: HouseOption = DEFAULT_HOUSE,
    on: playing.OnOption = "red",
    unit: playing.UnitOption = "1",
    bankroll: playing.BankrollOption = "100",
    goal: playing.GoalOption = None,
    spins: Annotated[int | None, typer.Option(metavar="N", help="The most spins in a session, if not all.")] = None,
    max_bet: playing.MaxBetOption = None,
    at_max: playing.AtMaxOption = "cap",
    when_short: playing.WhenShortOption = "stop",
    after: playing.AfterOption = None,
    on_zero: OnZeroOption = "half",
    line: playing.LineOption = None,
    column: reading.ColumnOption = None,
    sheet: reading.SheetOption = None,
    table: reading.TableOption = None,
    wheel: reading.WheelOption = None,
    newest_first: reading.NewestFirstOption = None,
    skip_invalid: reading.SkipInvalidOption = False,
    trace: playing.TraceOption = False,
    report: playing.ReportOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a betting system over recorded spins.

    \b
    Example:
      croupier replay martingale spins.csv --bankroll 100 --goal 120 --repeat
    """
    from croupier.lab import replaying

    if not systems or file in BUILT_IN:
        raise Refusal("no_system", "Name a system and then a file, as in: croupier replay martingale spins.csv")
    if report:
        check_destination(report)
    recorded = reading.read(
        file, column=column, sheet=sheet, table=table, wheel=wheel, newest_first=newest_first, skip_invalid=skip_invalid
    )
    results = replaying.replay([*systems], recorded, repeat=repeat, **playing.shared(context.params))
    if report:
        results.report(report)
    if as_json:
        playing.print_answers([_answer(result, repeat, trace) for result in results])
        return
    traces = [
        (f"{result.system}{f', session {nth}' * repeat}:", session)
        for result in results
        for nth, session in enumerate(result.traces() if trace else (), 1)
    ]
    playing.print_results(results, traces, report)


def _answer(result: "Replay", repeat: bool, trace: bool) -> dict[str, object]:
    answer = {key: getattr(result, key) for key in _KEYS}
    answer |= {"sessions": [asdict(session) for session in result.sessions]} if repeat else asdict(result.sessions[0])
    answer["fair_wheel"] = result.fair_wheel and {key: getattr(result.fair_wheel, key) for key in _KEYS_OF_LUCK}
    if trace:
        answer["trace"] = [asdict(line) for session in result.traces() for line in session.lines]
    return answer
