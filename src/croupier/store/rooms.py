"""The rooms of a database, for whoever keeps it."""

from collections.abc import Collection, Iterator

from sqlalchemy import Column, Connection, Table, delete, func, select

from croupier.game.refusals import Unknown
from croupier.game.room import Milliseconds
from croupier.store import schema
from croupier.store.database import Database
from croupier.store.failures import StoreFailure
from croupier.store.log import End, Stored, ends, read_room
from croupier.text import inert, quoted


def count_rooms(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.rooms)).scalar_one()


def overdue_rooms(connection: Connection, since: Milliseconds) -> list[str]:
    return list(connection.scalars(select(schema.rooms.c.id).where(schema.rooms.c.deadline <= since)))


def every_room(database: Database) -> Iterator[tuple[str, Milliseconds, Stored | StoreFailure]]:
    """Each room, most recently active first, or why it cannot be read."""
    with database.still() as connection:
        for row in connection.execute(select(schema.rooms).order_by(schema.rooms.c.active_at.desc())).all():
            try:
                yield row.id, row.active_at, read_room(connection, row.id, End(row.seq, row.head))
            except StoreFailure as failure:
                yield row.id, row.active_at, failure


def delete_rooms(connection: Connection, rooms: Collection[str]) -> None:
    """Every trace of each, or nothing if one of them does not exist."""
    for room in sorted(rooms):
        end_of(connection, room, lock=True)
    for table in schema.metadata.tables.values():
        connection.execute(delete(table).where(room_column(table).in_(rooms)))


def room_column(table: Table) -> Column[str]:
    return table.c.id if table is schema.rooms else table.c.room


def end_of(connection: Connection, room: str, *, lock: bool = False) -> End:
    """Where the log of a room that must exist ends."""
    if end := ends(connection, [inert(room)], lock=lock).get(room):
        return end
    raise no_such_room(room)


def no_such_room(room: str) -> Unknown:
    return Unknown("unknown_room", 'There is no room "{room}".', room=quoted(room))
