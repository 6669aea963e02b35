"""What follows from a room's log and is kept to be quick to read: working it out again after an upgrade."""

from contextlib import suppress

from sqlalchemy import Connection, select, update

from croupier.game.evolve import evolve
from croupier.game.room import Room
from croupier.store import schema
from croupier.store.batch import DERIVED_VERSION, PendingRows, summary
from croupier.store.failures import StoreFailure
from croupier.store.history import history_rows
from croupier.store.log import pages


def derive_outdated(connection: Connection) -> None:
    """A room whose log cannot be read is left as it is, and keeps no other from opening."""
    rooms = schema.rooms.c
    for key, end in connection.execute(select(rooms.id, rooms.seq).where(rooms.derived < DERIVED_VERSION)).all():
        room, seq = Room(key), 0
        with suppress(StoreFailure):
            for page in pages(connection, key, 0, end):
                rows = PendingRows()
                for entry in page:
                    before, room, seq = room, evolve(room, entry), seq + 1
                    for table, row in history_rows(before, room, entry, seq):
                        rows.add(table, row)
                rows.write(connection)
            connection.execute(update(schema.rooms).where(rooms.id == key).values(summary(room)))
