"""The options and the output that `simulate` and `replay` share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from croupier.cli.output import print_json
from croupier.lab.play.plan import AtMax, Options, WhenShort
from croupier.lab.systems.loading import BUILT_IN
from croupier.text import inert

if TYPE_CHECKING:
    from croupier.lab.comparison import Comparison


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


SYSTEMS = typer.Argument(
    metavar="SYSTEM", help=f"{', '.join(BUILT_IN)}, or your own .py file. Name several to compare."
)
OnOption = Annotated[str, _option("--on", "BET", 'A position, a call bet or a slip: "1 on dozen 1; 1 on dozen 2".')]
UnitOption = Annotated[str, _option("--unit", "N", "One unit is that bet times N.")]
BankrollOption = Annotated[str, _option("--bankroll", "AMOUNT", "The money that a session starts with.")]
GoalOption = Annotated[str | None, _option("--goal", "AMOUNT", "A bankroll to stop at.")]
MaxBetOption = Annotated[
    str | None, _option("--max-bet", "AMOUNT", "The maximum on each position, if not the house's.")
]
AtMaxOption = Annotated[
    AtMax, typer.Option("--at-max", help="A stake over the maximum shrinks to it, or restarts the system.")
]
WhenShortOption = Annotated[
    WhenShort, typer.Option("--when-short", help="A stake over the bankroll ends in ruin, or shrinks to what is left.")
]
AfterOption = Annotated[str | None, _option("--after", "RUN", 'Wait for a run before starting, such as "5 black".')]
LineOption = Annotated[str | None, _option("--line", "NUMBERS", "The line for labouchere, if not 1,2,3,4.")]
TraceOption = Annotated[bool, typer.Option("--trace", help="Also print the play spin by spin.")]
ReportOption = Annotated[Path | None, _option("--report", "FILE.html", "Also write one page with charts.")]


def shared(arguments: Mapping[str, Any]) -> Options:
    """Those of a command's arguments that decide how a system is played."""
    return cast(Options, {name: arguments[name] for name in Options.__annotations__})


def print_answers(answers: Sequence[Mapping[str, object]]) -> None:
    print_json(answers[0] if len(answers) == 1 else {"systems": answers})


def print_results(results: "Comparison[Any]", traces: Sequence[tuple[str, object]], report: Path | None) -> None:
    for title, trace in traces:
        print(f"{inert(title)}\n\n{trace}\n")
    print(results)
    if report:
        print(f"\nThe report is in {inert(str(report))}.")
