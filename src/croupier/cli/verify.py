"""`croupier verify`: whether a room's record holds."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.options import JsonOption
from croupier.cli.output import print_json
from croupier.remark import Remark
from croupier.rules.money import written
from croupier.rules.refusal import Refusal
from croupier.text import inert

if TYPE_CHECKING:
    from croupier.record.verifying import Verdict

_WITHOUT_A_PRIZE = ("left_out", "not_admitted", "removed", "absent")


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A room's record, or - for standard input.")],
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that the page showed. The record must end on it.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a room's record: its chain, draws, payouts and prizes.

    Alone this can only find inconsistency. With --head it finds any change. The exit status is 0 if all holds, 1 if a
    line does not, and 2 if the file is no record.

    \b
    Example:
      croupier verify record.jsonl
    """
    verdict = _verdict(file, head)
    if as_json:
        tables = [
            {"id": each.id, "name": each.name, "live": each.live, "rounds": len(each.pockets)}
            | ({"lucky_draws": each.lucky_draws, "discarded_draws": each.discarded_draws} if each.has_lucky else {})
            for each in verdict.tables.values()
        ]
        found = {"holds": not verdict.problem, "line": verdict.line, "problem": verdict.problem}
        totals = {"lines": verdict.lines, "payouts": verdict.payouts, "raffles": verdict.raffles, "tables": tables}
        events = {"restores": verdict.restores, "removed": _removed(verdict), "games": _games(verdict)}
        print_json(found | {"head": verdict.head, "head_given": head is not None} | totals | events)
    elif verdict.problem:
        print(Remark("verify.fails", line=verdict.line, problem=verdict.problem))
    else:
        for line in (*_checked(verdict), *_noteworthy(verdict)):
            print(inert(line))
        print(Remark("verify.unanchored", head=verdict.head) if head is None else Remark("verify.anchored"))
    if verdict.problem:
        raise typer.Exit(1)


def _verdict(file: str, head: str | None) -> "Verdict":
    from croupier.record.verifying import verify_record

    try:
        if file == "-":
            return verify_record(sys.stdin.buffer, head)
        with Path(file).open("rb") as opened:
            return verify_record(opened, head)
    except OSError as error:
        raise Refusal("record_file", file=file, why=str(error.strerror)) from None


def _named(verdict: "Verdict", guests: Iterable[str]) -> list[dict[str, str]]:
    return [{"guest": key, "name": verdict.guests[key].name} for key in guests]


def _removed(verdict: "Verdict") -> list[dict[str, str]]:
    from_games = {key for game in verdict.games for key in game.removed}
    return _named(verdict, (key for key, guest in verdict.guests.items() if guest.removed or key in from_games))


def _games(verdict: "Verdict") -> list[dict[str, Any]]:
    return [
        {
            "game": number,
            "drawn": game.drawn,
            "resealed": game.resealed,
            "winners": [
                {"prize": prize, **winner}
                for prize, winner in zip(game.prizes, _named(verdict, game.winners), strict=False)
            ],
            "teams": [
                {"place": each.place, "team": each.team, "average": written(each.average)} for each in game.teams
            ],
            "removed": _named(verdict, game.removed),
            "left_out": _named(verdict, game.left_out),
            "not_admitted": _named(verdict, game.not_admitted),
            "absent": _named(verdict, (line["guest"] for line in game.withdrawals if line["type"] == "prize_passed")),
        }
        for number, game in enumerate(verdict.games, 1)
    ]


def _checked(verdict: "Verdict") -> Iterator[str]:
    """What was recomputed, and what could not be."""
    tables = verdict.tables.values()
    yield Remark(
        "verify.holds",
        lines=Remark("verify.lines", count=verdict.lines),
        draws=Remark("verify.draws", count=sum(len(table.pockets) for table in tables if not table.live)),
        payouts=Remark("verify.payouts", count=verdict.payouts),
    )
    if verdict.raffles:
        yield Remark("verify.raffles", count=verdict.raffles)
    for table in tables:
        if table.live and table.pockets:
            rounds = Remark("verify.live-rounds", table=table.name, id=table.id, count=len(table.pockets))
            if table.corrections:
                rounds = Remark("verify.corrected", rounds=rounds, count=table.corrections)
            yield Remark("verify.live", rounds=rounds)
        if table.lucky_draws:
            yield Remark("verify.lucky", table=table.name, id=table.id, count=table.lucky_draws)
        if table.discarded_draws:
            yield Remark("verify.lucky-discarded", count=table.discarded_draws)


def _noteworthy(verdict: "Verdict") -> Iterator[str]:
    """What is within the rules, but could have changed who won, and so must be seen by whoever checks."""
    for at in verdict.restores:
        yield Remark("verify.restored", at=at)
    games = _games(verdict)
    in_games = [guest for game in games for guest in game["removed"]]
    if others := [guest for guest in _removed(verdict) if guest not in in_games]:
        yield Remark("verify.removed", guests=_listed(others))
    for game in games:
        yield Remark("verify.game" if game["drawn"] else "verify.game-unrevealed", game=game["game"])
        yield from (f"  {line}" for line in _about(game))


def _about(game: dict[str, Any]) -> Iterator[str]:
    for place, winner in enumerate(game["winners"], 1):
        key = "verify.named-prize" if winner["prize"] else "verify.prize"
        yield Remark(key, place=place, prize=winner["prize"], winner=_listed([winner]))
    for team in game["teams"]:
        yield Remark("verify.team", **team)
    if game["resealed"]:
        yield Remark("verify.resealed", count=game["resealed"])
    for key in _WITHOUT_A_PRIZE:
        if game[key]:
            yield Remark(f"verify.{key}", guests=_listed(game[key]))


def _listed(guests: Iterable[dict[str, str]]) -> list[str]:
    return [f"{guest['name']} ({guest['guest']})" for guest in guests]
