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
from croupier.text import counted, inert

if TYPE_CHECKING:
    from croupier.record.verifying import Verdict

_WITHOUT_A_PRIZE = {
    "left_out": "Left out by the host",
    "not_admitted": "Joined during the game and not admitted",
    "removed": "Removed from the room",
    "absent": "Not there to take a prize, which was passed on",
}


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A room's record, or - for standard input.")],
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that the page showed. The record must end on it.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a room's record: its chain, every draw, every payout and each game's prizes.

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
        print(f"Line {verdict.line} does not hold. {verdict.problem}")
    else:
        _print_holding(verdict, anchored=head is not None)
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


def _noteworthy(verdict: "Verdict") -> Iterator[str]:
    """What is within the rules, but could have changed who won, and so must be seen by whoever checks."""
    for at in verdict.restores:
        yield f"The room was restored from a backup at {at}. Whatever was played after that backup is missing."
    games = _games(verdict)
    in_games = [guest for game in games for guest in game["removed"]]
    if others := [guest for guest in _removed(verdict) if guest not in in_games]:
        yield f"Removed from the room: {_listed(others)}."
    for game in games:
        yield f"Game {game['game']}:" if game["drawn"] else f"Game {game['game']} has not revealed all its prizes yet."
        for place, winner in enumerate(game["winners"], 1):
            prize = f" ({winner['prize']})" if winner["prize"] else ""
            yield f"  Prize {place}{prize}: {_listed([winner])}"
        for team in game["teams"]:
            yield f"  Team {team['place']}: {team['team']}, with an average of {team['average']}"
        if game["resealed"]:
            yield (
                f"  Its raffle got a new seed after {counted(game['resealed'], 'restore')}. "
                "If it had been drawn since the backup, it was drawn again."
            )
        for key, heading in _WITHOUT_A_PRIZE.items():
            if game[key]:
                yield f"  {heading}: {_listed(game[key])}."


def _listed(guests: Iterable[dict[str, str]]) -> str:
    return ", ".join(f"{guest['name']} ({guest['guest']})" for guest in guests)


def _print_holding(verdict: "Verdict", *, anchored: bool) -> None:
    tables = verdict.tables.values()
    draws = sum(len(table.pockets) for table in tables if not table.live)
    print(
        f"The record holds: {counted(verdict.lines, 'line')} chained, "
        f"{counted(draws, 'drawn round')} and {counted(verdict.payouts, 'payout')} recomputed."
    )
    if verdict.raffles:
        print(f"The raffle and the standings of {counted(verdict.raffles, 'game')} were recomputed too.")
    for table in tables:
        if table.live and (last := len(table.pockets)):
            rounds = "Round 1" if last == 1 else f"Rounds 1 to {last}"
            corrected = f", with {counted(table.corrections, 'correction')}" if table.corrections else ""
            print(
                inert(f"{rounds} at {table.name} ({table.id}) came from a real wheel{corrected}. ")
                + "Such numbers cannot be recomputed; the payouts on them were."
            )
        if table.lucky_draws:
            print(inert(Remark("verify.lucky", table=table.name, id=table.id, count=table.lucky_draws)))
        if table.discarded_draws:
            print(Remark("verify.lucky-discarded", count=table.discarded_draws))
    for line in _noteworthy(verdict):
        print(inert(line))
    if anchored:
        print("It ends on the head that was given, so nothing has been changed, added or removed since.")
    else:
        print(f"Its head is {verdict.head}")
        print("This shows only that the record is consistent: it could still have been cut short or wholly rewritten.")
        print("To find any change, give --head the hash that the page showed.")
