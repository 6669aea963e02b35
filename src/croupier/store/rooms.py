"""The rooms of a database, for whoever keeps it."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, select

from croupier.game.draft import Unknown
from croupier.game.room import Milliseconds
from croupier.rules.refusal import inert, quoted
from croupier.store import schema
from croupier.store.database import Database
from croupier.store.log import Stored, heads, read_room


def count_rooms(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.rooms)).scalar_one()


def every_room(database: Database) -> Iterator[tuple[Stored, Milliseconds]]:
    """Each room and when it was last active, most recent first."""
    with database.reading() as connection:
        for row in connection.execute(select(schema.rooms).order_by(schema.rooms.c.active_at.desc())).all():
            yield read_room(connection, row.id, (row.seq, row.head)), row.active_at


def end_of(connection: Connection, room: str, *, lock: bool = False) -> tuple[int, str]:
    """Where the log of a room that must exist ends."""
    if end := heads(connection, [inert(room)], lock=lock).get(room):
        return end
    raise no_such_room(room)


def no_such_room(room: str) -> Unknown:
    return Unknown("unknown_room", 'There is no room "{room}".', room=quoted(room))
