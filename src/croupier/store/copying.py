"""Copying rooms between databases, and checking that a room can be read. Backups and restores do both.

No unrevealed seed is ever copied, so a backup cannot tell a coming number, and a restore cannot repeat one.
The one exception is a raffle whose prizes are being revealed. Its seed is in the log, so a restore keeps its winners.
"""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, insert, select, true, tuple_

from croupier.store import schema
from croupier.store.failures import StoreFailure, reading_room
from croupier.store.log import read_room
from croupier.store.rooms import end_of, room_column

_ROWS_AT_ONCE = 1000
# A table whose key starts with the room is read room by room, so that a damaged page spoils only the rooms on it.
_BY_ROOM = [table for table in schema.metadata.tables.values() if table.primary_key.columns[0] is room_column(table)]
_SCANNED = [table for table in schema.metadata.tables.values() if table not in _BY_ROOM]


def room_ids(connection: Connection) -> set[str]:
    return set(connection.scalars(select(schema.rooms.c.id)))


def copy_rooms(source: Connection, target: Connection, rooms: Set[str]) -> dict[str, str]:
    """Copy all that can be read of these rooms. Return the problem with each room that could not be read whole."""
    problems = {}
    for room in sorted(rooms):
        try:
            for table, rows in _rows_of(source, room):
                target.execute(insert(table), rows)
        except StoreFailure as failure:
            problems[room] = str(failure)
    for table in _SCANNED:
        for rows in _pages(source, table, true()):
            if chosen := [row for row in rows if row["room"] in rooms]:
                target.execute(insert(table), chosen)
    return problems


def damaged_rooms(connection: Connection, rooms: Set[str]) -> dict[str, str]:
    """The problem with each of these rooms that cannot be read. Every row is read, and every event is replayed."""
    problems = {}
    for room in sorted(rooms):
        try:
            with reading_room(room):
                read_room(connection, room, end_of(connection, room), from_the_start=True)
            for _ in _rows_of(connection, room):
                pass
        except StoreFailure as failure:
            problems[room] = str(failure)
    return problems


def read_shared_tables(connection: Connection) -> None:
    """Fail if a table that cannot be read room by room is damaged."""
    for table in _SCANNED:
        for _ in _pages(connection, table, true()):
            pass


def _rows_of(connection: Connection, room: str) -> Iterator[tuple[Table, Sequence[dict[str, Any]]]]:
    with reading_room(room):
        for table in _BY_ROOM:
            wanted = room_column(table) == room
            if table is schema.secrets:
                wanted &= table.c.digest.in_(select(schema.rooms.c.invitation).where(schema.rooms.c.id == room))
            yield from ((table, rows) for rows in _pages(connection, table, wanted))


def _pages(connection: Connection, table: Table, wanted: ColumnElement[bool]) -> Iterator[list[dict[str, Any]]]:
    first = page = select(table).where(wanted).order_by(*table.primary_key).limit(_ROWS_AT_ONCE)
    while rows := [dict(row) for row in connection.execute(page).mappings()]:
        yield rows
        if len(rows) < _ROWS_AT_ONCE:
            return
        page = first.where(tuple_(*table.primary_key) > tuple(rows[-1][column.name] for column in table.primary_key))
