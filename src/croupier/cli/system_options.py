"""The options and the output that `simulate` and `replay` share."""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

import typer

from croupier.cli.options import HouseOption, OnZeroOption
from croupier.cli.output import print_json
from croupier.lab.play.plan import AtMax, WhenShort
from croupier.lab.systems.loading import SUFFIXES, built_in_name
from croupier.remark import Remark
from croupier.rules.house_file import DEFAULT_HOUSE
from croupier.rules.refusal import Refusal
from croupier.text import inert, quoted

if TYPE_CHECKING:
    from croupier.lab import Comparison, Replay, Simulation

Command = TypeVar("Command", bound=Callable[..., None])

SYSTEMS = typer.Argument(
    metavar="SYSTEM", help="A name (see `croupier systems`), or your own .py or .toml file. Name several to compare."
)
TraceOption = Annotated[bool, typer.Option("--trace", help="Also print the play spin by spin.")]
ReportOption = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write one page with charts.")]


def _if_given(context: typer.Context, value: str) -> str | None:
    """A system that chooses its own bets refuses --on, but not its default."""
    source = context.get_parameter_source("on")
    return None if source and source.name == "DEFAULT" else value


def _playing(
    *,
    house: HouseOption = DEFAULT_HOUSE,
    on_zero: OnZeroOption = "half",
    on: Annotated[
        str,
        typer.Option(
            metavar="BET", callback=_if_given, help='A position, a call bet or a slip: "1 on dozen 1; 1 on dozen 2".'
        ),
    ] = "red",
    unit: Annotated[
        str,
        typer.Option(metavar="N", help="The base stake: the bet of --on times N, or N if the system chooses its bets."),
    ] = "1",
    bankroll: Annotated[str, typer.Option(metavar="AMOUNT", help="The money that a session starts with.")] = "100",
    goal: Annotated[str | None, typer.Option(metavar="AMOUNT", help="A bankroll to stop at.")] = None,
    stop_loss: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="Stop once the bankroll is this much below its start.")
    ] = None,
    max_bet: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="The maximum on each position, if not the house's.")
    ] = None,
    at_max: Annotated[
        AtMax, typer.Option(help="A stake over the maximum shrinks to it, or restarts the system.")
    ] = "cap",
    when_short: Annotated[
        WhenShort, typer.Option(help="A stake over the bankroll ends in ruin, or shrinks to what is left.")
    ] = "stop",
    after: Annotated[
        str | None,
        typer.Option(metavar="RUN", help='Wait for a run before starting, such as "5 black" or "6 not dozen 1".'),
    ] = None,
    line: Annotated[str | None, typer.Option(metavar="NUMBERS", help="For labouchere, if not 1,2,3,4.")] = None,
    set: Annotated[  # noqa: A002 - Typer names the option after it.
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="Start a number in the system's state, or a steps file's level, at this."
        ),
    ] = None,
) -> None:
    """The options that `simulate` and `replay` share. Only its parameters are used."""


def with_playing_options(command: Command) -> Command:
    """Give a command the options above, after its arguments. They arrive in its `**options`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        command(**given | {"set": by_name(given["set"], "--set")})

    own = inspect.signature(command).parameters.values()
    arguments = [each for each in own if each.name in ("systems", "file")]
    options = [each for each in own if each not in arguments and each.kind is not each.VAR_KEYWORD]
    playing = inspect.signature(_playing).parameters.values()
    vars(with_options)["__signature__"] = inspect.Signature([*arguments, *playing, *options])
    return cast(Command, with_options)


def by_name(assignments: Sequence[str] | None, option: str) -> dict[str, str]:
    """The values of an option that may be given several times, each as NAME=VALUE."""
    found: dict[str, str] = {}
    for text in assignments or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals):
            raise Refusal("not_an_assignment", option=option, text=quoted(text))
        if name in found:
            raise Refusal("not_an_assignment.twice", option=option, name=quoted(name))
        found[name] = value
    return found


def check_names(systems: Sequence[str]) -> None:
    """A word that names no system may be a misnamed file, or the rest of an option that lacks its quotes."""
    for nth, name in enumerate(systems):
        try:
            if not name.lower().endswith(SUFFIXES):
                built_in_name(name)
        except Refusal as refusal:
            if os.path.isfile(name):  # noqa: PTH113 - Path's raises for a name that is too long.
                raise Refusal("unknown_system.other_file", **refusal.details) from None
            if suffix := next((each for each in SUFFIXES if os.path.isfile(name + each)), None):  # noqa: PTH113
                raise Refusal("unknown_system.misspelt", **refusal.details | {"nearest": name + suffix}) from None
            if nth and (name.isdecimal() or "nearest" not in refusal.details):
                raise Refusal("unknown_system.stray_value", **refusal.details) from None
            raise


def deliver(
    results: "Comparison[Simulation] | Comparison[Replay]",
    *,
    trace: bool,
    report: Path | None,
    as_json: bool,
    more: Callable[[Any], dict[str, Any]] = lambda _result: {},
) -> None:
    """Print the results, and write their report. `more` gives any further keys for a result's JSON."""
    # A trace may be refused, and then nothing should have been written.
    traces = [result.trace() for result in results] if trace else []
    if report:
        results.report(report)
    if as_json:
        answers = [_plain(result) | more(result) for result in results]
        for answer, spins in zip(answers, traces, strict=False):
            answer["trace"] = _plain(spins)
        print_json(answers[0] if len(answers) == 1 else {"systems": answers})
        return
    print(*traces, results, sep="\n\n")
    if report:
        print(f"\n{Remark('simulation.report_written', path=inert(str(report)))}")


def _plain(value: Any) -> Any:
    """A result's JSON is its public attributes, except for those that are None."""
    if is_dataclass(value):
        public = {field.name: getattr(value, field.name) for field in fields(value) if not field.name.startswith("_")}
        return {name: _plain(each) for name, each in public.items() if each is not None}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(each) for each in value]
    return value.tolist() if hasattr(value, "tolist") else value
