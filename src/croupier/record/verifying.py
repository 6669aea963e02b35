"""Checking a whole record.

Each line is checked against the chain of hashes and against its shape. A forger could compute a new chain, so the
evening is then played again from the lines: `table` follows each table's rounds and payouts, `wheels` the layouts that
share a wheel, `guests` who is in the room, and `games` the standings. Any of them raises a `Fault` at a line that
cannot have happened.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from croupier.record.chain import FORMAT, START, VERSIONS, chained
from croupier.record.games import RecordedGame, RecordedGames
from croupier.record.guests import RecordedGuests
from croupier.record.reading import Fault, numbered_lines, parsed
from croupier.record.shapes import cents, check_shape
from croupier.record.table import Line, RecordedTable
from croupier.record.wheels import RecordedWheels
from croupier.rules.refusal import Refusal
from croupier.text import quoted

# While a table owes a line about its lucky numbers, only that line and the other layouts' lines may come.
_MAY_COME_BEFORE = {
    "lucky_drawn": ("closed", "lucky_drawn"),
    "lucky_resealed": ("reopened", "no_spin", "lucky_resealed"),
}


@dataclass(slots=True)
class Verdict:
    """What checking a record found: the first `line` that does not hold, and its `problem`, if there is one.

    The other fields describe the lines before that one. `restores` holds the time of each restore from a backup.
    """

    line: int | None = None
    problem: str | None = None
    lines: int = 0
    head: str = START
    payouts: int = 0
    raffles: int = 0
    tables: dict[str, RecordedTable] = field(default_factory=dict)
    guests: RecordedGuests = field(default_factory=RecordedGuests)
    games: list[RecordedGame] = field(default_factory=list)
    restores: list[str] = field(default_factory=list)


def verify_record(file: BinaryIO, head: str | None = None) -> Verdict:
    """Check a record, and refuse a file that is none. With a `head`, the record must end on exactly that hash."""
    wanted = None if head is None else _read_head(head)
    evening, number = _Evening(), 0
    verdict = evening.verdict
    try:
        for number, text in numbered_lines(file):  # noqa: B007 - the number is reported below.
            if verdict.lines and verdict.head == wanted:
                raise Fault("added")
            evening.take(parsed(text))
        number += 1
        evening.check_nothing_awaited()
        evening.wheels.check_nothing_owed()
        evening.check_lucky_lines()
        if wanted not in (None, verdict.head):
            raise Fault("head")
    except Fault as fault:
        verdict.line, verdict.problem = number, str(fault)
    return verdict


def recorded_tables(file: BinaryIO) -> list[RecordedTable]:
    """The tables of a record that holds, in the order of their opening."""
    verdict = verify_record(file)
    if verdict.line and verdict.problem:
        raise Refusal("record_faulty", line=verdict.line, problem=verdict.problem)
    return list(verdict.tables.values())


def _read_head(typed: str) -> str:
    head = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", head):
        raise Refusal("not_a_head", head=quoted(typed))
    return head


class _Evening:
    """A room, played again line by line from its record."""

    def __init__(self) -> None:
        self.verdict = Verdict()
        self.wheels = RecordedWheels()
        self._commitments: set[str] = set()
        self._last: RecordedTable | None = None
        self._lucky_tables: list[RecordedTable] = []
        self._ended, self._version = False, VERSIONS[0]
        self._made_good: Counter[str] = Counter()
        self._corrected: set[str] = set()
        self._games = RecordedGames(self.verdict.guests)
        self.verdict.games = self._games.games

    def take(self, line: dict[str, Any]) -> None:
        verdict = self.verdict
        head = line.pop("hash", None)
        if head != chained(verdict.head, line):
            raise Fault("hash")
        if line.get("type") == "version_raised" if verdict.lines else line.get("format") == FORMAT:
            self._version = _later_version(line, self._version if verdict.lines else 0)
        check_shape(line, self._version)
        if (line["type"] == "room_opened") == bool(verdict.lines):
            raise Fault("room-opened")
        if self._ended:
            raise Fault("after-the-end")
        if not self._last or (self._last.awaits, self._last.id) != (line["type"], line.get("table")):
            self.check_nothing_awaited()
        self._follow(line)
        self._games.follow(line, verdict.tables.values())
        if line["type"] == "raffle_drawn":
            verdict.raffles += 1
        verdict.head = head
        verdict.lines += 1
        verdict.payouts += len(line.get("payouts", ()))

    def check_nothing_awaited(self) -> None:
        if self._last and self._last.awaits:
            raise Fault("round-unsettled", kind=self._last.awaits)

    def _follow(self, line: Line) -> None:
        kind, tables = line["type"], self.verdict.tables
        self.verdict.guests.follow(line)
        self.wheels.follow(line)
        self.check_lucky_lines(kind)
        if line.get("commitment"):
            self._commit(line["commitment"], tables.get(line.get("table", "")))
        if kind in ("shortfall", "made_good"):
            self._make_good(line)
        elif kind == "paid" and self._last and self._last.revised:
            self._corrected.add(line["guest"])
        if kind == "evening_ended":
            if not all(table.shut for table in tables.values()):
                raise Fault("table-still-open")
            self._ended = True
        elif kind == "restored":
            self.verdict.restores.append(line["at"])
            for table in tables.values():
                table.distrust_seed()
        elif kind == "table_opened":
            if line["table"] in tables:
                raise Fault("table-opened-twice")
            table = tables[line["table"]] = RecordedTable(line)
            if table.has_lucky:
                self._lucky_tables.append(table)
        elif "table" in line:
            self._last = tables.get(line["table"])
            if self._last is None or self._last.shut:
                raise Fault("unknown-table", table=quoted(line["table"]))
            # The type is one of those that `check_shape` knows.
            getattr(self._last, kind)(line)
            if kind == "wheel_shared":
                self.wheels.share(self._last, tables.get(line["wheel_of"]))

    def _commit(self, commitment: str, table: RecordedTable | None) -> None:
        if table and (shared := self.wheels.commitments_beside(table)):
            if shared != {commitment}:
                raise Fault("layouts-differ")
        elif commitment in self._commitments:
            raise Fault("commitment-reused")
        self._commitments.add(commitment)

    def check_lucky_lines(self, kind: str | None = None) -> None:
        """Refuse a type of line, or the end of the record, while a table owes a line about its lucky numbers."""
        for table in self._lucky_tables:
            if table.owes and kind not in _MAY_COME_BEFORE[table.owes]:
                raise Fault("lucky-line-missing", kind=table.owes, table=quoted(table.id))

    def _make_good(self, line: Line) -> None:
        if line["guest"] not in self._corrected:
            raise Fault("shortfall")
        self._made_good[line["guest"]] += cents(line["amount"])
        if self._made_good[line["guest"]] < 0:
            raise Fault("takes-back-too-much")


def _later_version(line: Line, before: int) -> int:
    version = line.get("version")
    if type(version) is not int or version <= before:
        raise Fault("version-not-raised", version=before)
    if version not in VERSIONS:
        raise Refusal("record_version", version=quoted(str(version)), known=VERSIONS[-1])
    return version
