"""`croupier verify`: whether a room's record holds."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.options import JsonOption
from croupier.cli.output import print_json
from croupier.rules.refusal import Refusal
from croupier.text import counted, inert

if TYPE_CHECKING:
    from croupier.record.verifying import Verdict


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A room's record, or - for standard input.")],
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that the page showed. The record must end on it.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a room's record: its chain, every draw and every payout.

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
            for each in verdict.tables.values()
        ]
        found = {"holds": not verdict.problem, "line": verdict.line, "problem": verdict.problem}
        totals = {"lines": verdict.lines, "payouts": verdict.payouts, "raffles": verdict.raffles, "tables": tables}
        print_json(found | {"head": verdict.head, "head_given": head is not None} | totals)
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
    if anchored:
        print("It ends on the head that was given, so nothing has been changed, added or removed since.")
    else:
        print(f"Its head is {verdict.head}")
        print("This shows only that the record is consistent: it could still have been cut short or wholly rewritten.")
        print("To find any change, give --head the hash that the page showed.")
