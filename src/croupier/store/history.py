"""The histories: each table's numbers, and all that has happened to each guest. A correction replaces its round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Table, func, select

from croupier.game.events import Chosen, Entry, GameStarted, Settled, Surrendered
from croupier.game.room import Milliseconds, Notice, PayoutLine, Room
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket
from croupier.store import schema
from croupier.store.codec import decode, encode

# The room's own history, which has every notice, is kept under this in place of a guest.
WHOLE_ROOM = ""


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """One round in a guest's history, and what they were `worth` after it.

    If they backed the number straight up and it was lucky, `lucky` is the odds that it paid.
    """

    at: Milliseconds
    table: str
    table_name: str
    round: int
    pocket: Pocket
    lines: tuple[PayoutLine, ...]
    surrendered: tuple[PayoutLine, ...]
    worth: Cents
    lucky: int | None = None


@dataclass(frozen=True, slots=True)
class Told:
    """A notice, and what the guest who was told it had just then."""

    notice: Notice
    worth: Cents


def history_rows(before: Room, room: Room, entry: Entry, seq: int) -> Iterator[tuple[Table, dict[str, Any]]]:
    """What an entry adds or replaces, given the room before and after it."""

    def row(guest: str, key: str, kind: str, body: object) -> tuple[Table, dict[str, Any]]:
        fields = {"room": room.id, "guest": guest, "key": key, "seq": seq, "kind": kind, "body": encode(body)}
        return schema.history, fields

    event = entry.event
    if isinstance(event, Settled):
        yield schema.spins, {"room": room.id, "table_id": event.table, "round": event.round, "pocket": event.pocket}
    if isinstance(event, Settled | Chosen | Surrendered):
        table = room.tables[event.table]
        assert table.result is not None
        pocket = table.result.pocket
        odds = table.result.lucky.numbers.get(pocket) if table.result.lucky else None
        for guest in table.result.payouts if isinstance(event, Settled) else [event.guest]:
            own, worth = table.result.payouts[guest], room.guests[guest].worth
            lucky = odds if odds and any(line.position == pocket for line in own.lines) else None
            play = PlayedRound(
                entry.at, table.id, table.name, event.round, pocket, own.lines, own.surrendered, worth, lucky
            )
            yield row(guest, f"{table.id} {event.round}", "round", play)
    if room.notices is not before.notices:
        notice = room.notices[-1]
        bare = replace(notice, to=())
        for guest in (WHOLE_ROOM, *notice.to):
            if guest and isinstance(event, GameStarted):
                # A game starts everybody afresh, so this entry cancels the guest's result so far.
                bare = replace(bare, net=before.guests[guest].given - before.guests[guest].worth)
            told = Told(bare, room.guests[guest].worth if guest else 0)
            yield row(guest, str(notice.id), "money" if bare.net else "notice", told)


def pocket_counts(connection: Connection, room: str, table: str, last: int | None) -> dict[Pocket, int]:
    columns = schema.spins.c
    spins = select(columns.pocket).where(columns.room == room, columns.table_id == table)
    chosen = spins.order_by(columns.round.desc()).limit(last).subquery()
    return dict(connection.execute(select(chosen.c.pocket, func.count()).group_by(chosen.c.pocket)).all())


def read_history(
    connection: Connection, room: str, guest: str, seqs: range, limit: int, kinds: tuple[str, ...]
) -> tuple[list[tuple[int, PlayedRound | Told]], bool]:
    """The newest entries with their places in the log, and whether there are more. A page never splits one place."""
    columns = schema.history.c
    rows = connection.execute(
        select(columns.seq, columns.kind, columns.body)
        .where(columns.room == room, columns.guest == guest, columns.kind.in_(kinds))
        .where(columns.seq >= seqs.start, columns.seq < seqs.stop)
        .order_by(columns.seq.desc(), columns.kind)
        .limit(limit + 2)
    ).all()
    page = [each for nth, each in enumerate(rows) if nth < limit or each.seq == rows[limit - 1].seq]
    entries = [(seq, decode(PlayedRound if kind == "round" else Told, body)) for seq, kind, body in page]
    return entries, len(rows) > len(page)
