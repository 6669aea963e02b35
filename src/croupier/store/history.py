"""Looking back: a table's numbers, and a guest's rounds. A correction replaces the round that it corrects."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from croupier.game.room import Milliseconds, PayoutLine
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket
from croupier.store import schema
from croupier.store.codec import decode


@dataclass(frozen=True, slots=True)
class PlayedRound:
    at: Milliseconds
    pocket: Pocket
    lines: tuple[PayoutLine, ...]
    worth: Cents


def pocket_counts(connection: Connection, room: str, table: str, last: int | None) -> dict[Pocket, int]:
    columns = schema.spins.c
    spins = select(columns.pocket).where(columns.room == room, columns.table_id == table)
    chosen = spins.order_by(columns.round.desc()).limit(last).subquery()
    return dict(connection.execute(select(chosen.c.pocket, func.count()).group_by(chosen.c.pocket)).all())


def rounds_played(
    connection: Connection, room: str, guest: str, before: int, limit: int
) -> list[tuple[int, str, int, PlayedRound]]:
    """Place in the log, table, round number and play; newest first."""
    columns = schema.plays.c
    rows = connection.execute(
        select(columns.seq, columns.table_id, columns.round, columns.body)
        .where(columns.room == room, columns.guest == guest, columns.seq < before)
        .order_by(columns.seq.desc())
        .limit(limit)
    )
    return [(seq, table, number, decode(PlayedRound, body)) for seq, table, number, body in rows]
