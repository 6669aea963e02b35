"""The rooms of a database, for whoever keeps it."""

import json
from collections.abc import Collection, Iterator, Mapping, Set
from typing import NamedTuple

from sqlalchemy import Column, Connection, Table, delete, false, func, or_, select

from croupier.game.refusals import Unknown
from croupier.game.room import Milliseconds
from croupier.store import schema
from croupier.store.failures import StoreFailure
from croupier.store.log import End, ends, read_room
from croupier.text import inert, quoted

DAY: Milliseconds = 24 * 60 * 60 * 1000
# How long a room in which nobody has bet may lie idle, by its `use`; and how long when the space is needed.
UNPLAYED: Mapping[str, Milliseconds] = {"bare": 7 * DAY, "prepared": 180 * DAY}
CROWDED: Mapping[str, Milliseconds] = {"bare": 10 * 60 * 1000}
AT_ONCE = 200

_ROOMS = schema.rooms.c


class Listed(NamedTuple):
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
    """Each room, most recently active first. Only so many are read from their logs, to see that they can be."""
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
    """Delete some of the rooms where nothing has happened since then; few enough not to hold up play."""
    idle = select(_ROOMS.id).where(_ROOMS.active_at < since).order_by(_ROOMS.id).limit(AT_ONCE)
    doomed = list(connection.scalars(idle.with_for_update()))
    _delete(connection, doomed)
    return doomed


def delete_unplayed(
    connection: Connection, now: Milliseconds, idle: Mapping[str, Milliseconds], spared: Set[str]
) -> int:
    """Delete some of the rooms in which nobody ever bet, the longest idle first, and give their number."""
    due = or_(false(), *((_ROOMS.use == use) & (_ROOMS.active_at < now - wait) for use, wait in idle.items()))
    oldest = select(_ROOMS.id).where(due).order_by(_ROOMS.active_at).limit(AT_ONCE + len(spared))
    found = connection.scalars(oldest.with_for_update(skip_locked=True))
    doomed = [room for room in found if room not in spared][:AT_ONCE]
    _delete(connection, doomed)
    return len(doomed)


def delete_rooms(connection: Connection, rooms: Collection[str]) -> None:
    """Every trace of each, or nothing if one of them does not exist."""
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


def _delete(connection: Connection, rooms: Collection[str]) -> None:
    for table in schema.metadata.tables.values() if rooms else ():
        connection.execute(delete(table).where(room_column(table).in_(rooms)))
