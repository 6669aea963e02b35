"""Rebuilds the summaries and the histories from the logs, after an upgrade that changed their shape."""

from contextlib import suppress

from sqlalchemy import Connection, select, update

from croupier.game.evolve import evolve
from croupier.game.room import Room
from croupier.store import schema
from croupier.store.batch import PendingRows
from croupier.store.failures import StoreFailure, reading_room
from croupier.store.history import history_rows
from croupier.store.log import pages
from croupier.store.summary import CHANGED, DERIVED_VERSION, UNTOUCHED, is_change, summary


def derive_outdated(connection: Connection) -> None:
    """A room whose log cannot be read is skipped, so that the other rooms still open."""
    rooms = schema.rooms.c
    for key, end in connection.execute(select(rooms.id, rooms.seq).where(rooms.derived < DERIVED_VERSION)).all():
        room, seq, changed = Room(key), 0, False
        with suppress(StoreFailure), reading_room(key):
            for page in pages(connection, key, 0, end):
                rows = PendingRows()
                for entry in page:
                    before, room, seq = room, evolve(room, entry), seq + 1
                    changed = changed or is_change(entry.event, before)
                    for table, row in history_rows(before, room, entry, seq):
                        rows.add(table, row)
                rows.write(connection)
            columns = summary(room) | {"use": CHANGED if changed else UNTOUCHED}
            connection.execute(update(schema.rooms).where(rooms.id == key).values(columns))
