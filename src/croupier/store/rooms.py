"""Listing, pruning and deleting the rooms of a database."""

import json
import logging
from collections.abc import Collection, Iterator, Set
from typing import NamedTuple

from sqlalchemy import Column, Connection, Table, delete, func, select

from croupier.game.refusals import Unknown
from croupier.game.room import Milliseconds
from croupier.store import schema
from croupier.store.barring import entrance_to, keep_barred
from croupier.store.failures import StoreFailure
from croupier.store.log import End, ends, read_room
from croupier.store.summary import UNTOUCHED
from croupier.text import inert, quoted

DAY: Milliseconds = 24 * 60 * 60 * 1000
# How long an untouched room is kept, and how long when the database has no space for another room.
UNTOUCHED_FOR: Milliseconds = 7 * DAY
WHEN_CROWDED: Milliseconds = 10 * 60 * 1000
AT_ONCE = 200

_ROOMS = schema.rooms.c

logger = logging.getLogger("croupier")


class Listed(NamedTuple):
    """A room as `croupier rooms` shows it. `problem` says why it cannot be read, if it cannot."""

    id: str
    active_at: Milliseconds
    name: str
    guests: int
    houses: list[str]
    ended: bool
    problem: str | None


def count_rooms(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.rooms)).scalar_one()


def overdue_rooms(connection: Connection, since: Milliseconds) -> list[str]:
    return list(connection.scalars(select(_ROOMS.id).where(_ROOMS.deadline <= since)))


def every_room(connection: Connection, checked: int | None) -> Iterator[Listed]:
    """Each room, most recently active first. The first `checked` of them are read, to find any that are damaged."""
    columns = _ROOMS["id", "active_at", "name", "guests", "houses", "ended", "seq", "head"]
    rows = connection.execute(select(*columns).order_by(_ROOMS.active_at.desc())).all()
    for nth, (room, at, name, guests, houses, ended, seq, head) in enumerate(rows):
        problem = None
        try:
            if checked is None or nth < checked or houses is None:
                read_room(connection, room, End(seq, head))
        except StoreFailure as failure:
            problem = str(failure)
        yield Listed(room, at, name or "", guests or 0, json.loads(houses or "[]"), bool(ended), problem)


def delete_idle(connection: Connection, since: Milliseconds) -> list[str]:
    """Delete rooms where nothing has happened since then, a few at a time so that play is not held up."""
    idle = select(_ROOMS.id).where(_ROOMS.active_at < since).order_by(_ROOMS.id).limit(AT_ONCE)
    doomed = list(connection.scalars(idle.with_for_update()))
    _delete(connection, doomed)
    return doomed


def delete_untouched(connection: Connection, since: Milliseconds, spared: Set[str]) -> int:
    """Delete a few of the rooms that nobody ever changed, and that are idle since then. Return how many."""
    due = select(_ROOMS.id).where(_ROOMS.use == UNTOUCHED, _ROOMS.active_at < since).order_by(_ROOMS.active_at)
    found = connection.scalars(due.limit(AT_ONCE + len(spared)).with_for_update(skip_locked=True))
    if doomed := [room for room in found if room not in spared][:AT_ONCE]:
        _delete(connection, doomed)
        logger.warning("Deleting idle rooms that nobody has changed since they were opened: %s", ", ".join(doomed))
    return len(doomed)


def delete_rooms(connection: Connection, rooms: Collection[str]) -> None:
    """Delete all of these rooms, or none if one of them does not exist."""
    for room in sorted(rooms):
        end_of(connection, room, lock=True)
    _delete(connection, rooms)


def room_column(table: Table) -> Column[str]:
    return table.c.id if table is schema.rooms else table.c.room


def end_of(connection: Connection, room: str, *, lock: bool = False) -> End:
    """Where the log of a room that must exist ends."""
    if end := ends(connection, [inert(room)], lock=lock).get(room):
        return end
    raise no_such_room(room)


def no_such_room(room: str) -> Unknown:
    return Unknown("unknown_room", room=quoted(room))


def delete_rows(connection: Connection, rooms: Collection[str]) -> None:
    """Delete these rooms' rows from every table, including what is barred."""
    for table in schema.metadata.tables.values() if rooms else ():
        connection.execute(delete(table).where(room_column(table).in_(rooms)))


def _delete(connection: Connection, rooms: Collection[str]) -> None:
    """A deleted room may be restored one day, so what it had barred is kept."""
    barred = {room: entrance_to(connection, room).barred for room in rooms}
    delete_rows(connection, rooms)
    for room, digests in barred.items():
        keep_barred(connection, room, digests)
