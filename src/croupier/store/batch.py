"""Everything that a group of commands adds to the store, gathered so that each table is written once."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import Boolean, Connection, Table, bindparam, case, delete, update
from sqlalchemy.dialects import postgresql, sqlite

from croupier.game.events import Entry, PayingEvent, RoundEvent
from croupier.game.room import Milliseconds, Room
from croupier.game.vault import Vault
from croupier.record.writing import next_head
from croupier.store import schema
from croupier.store.access import Grant, Remembered
from croupier.store.codec import EVENTS_VERSION, SNAPSHOT_VERSION, checksum, encode
from croupier.store.history import history_rows
from croupier.store.log import Snapshot, Stored
from croupier.store.summary import CHANGED, UNTOUCHED, is_change, summary

Row: TypeAlias = dict[str, Any]

SNAPSHOT_EVERY = 500

_SET_ROOM = update(schema.rooms).where(schema.rooms.c.id == bindparam("room"))
_MOVE_ROOM = _SET_ROOM.values(use=case((bindparam("is_changed", type_=Boolean), CHANGED), else_=schema.rooms.c.use))
_DROP_SECRET = delete(schema.secrets).where(
    schema.secrets.c.room == bindparam("room"), schema.secrets.c.digest == bindparam("digest")
)
_REPLACEABLE = (schema.snapshots, schema.spins, schema.history)


class PendingRows:
    """Rows that are waiting to be inserted. If two have the same key, the later one is kept."""

    def __init__(self) -> None:
        self._rows: dict[Table, dict[object, Row]] = defaultdict(dict)

    def add(self, table: Table, row: Row) -> None:
        self._rows[table][_key_of(table)(row)] = row

    def write(self, connection: Connection) -> None:
        for table, rows in self._rows.items():
            statement, values = _insert(table, connection.dialect.name)
            connection.exec_driver_sql(statement, list(map(values, rows.values())))


class Batch:
    """The writes of one transaction. `rooms` holds each room as it will be once they are committed."""

    def __init__(self, rooms: Mapping[str, Stored], now: Milliseconds) -> None:
        self._before, self._now = rooms, now
        self.rooms = dict(rooms)
        self._rows = PendingRows()
        self._to_sum_up: set[str] = set()
        self._changed: set[str] = set()

    @property
    def rooms_opened(self) -> int:
        return len(self.rooms) - len(self._before)

    def append(self, stored: Stored, entries: Sequence[Entry], rooms: Sequence[Room], vault: Vault) -> Stored:
        """Add entries to a room's log.

        `rooms` holds the room after each entry. If this fails, the batch is as it was.
        """
        room, head = stored.room, stored.head
        for entry in entries:
            head = next_head(head, entry)
        events = [
            {"room": room.id, "seq": seq, "at": at, "type": type(event).__name__, **_checked(event, EVENTS_VERSION)}
            for seq, (at, event) in enumerate(entries, stored.seq + 1)
        ]
        histories: list[tuple[Table, Row]] = []
        for seq, (entry, after) in enumerate(zip(entries, rooms, strict=True), stored.seq + 1):
            event = entry.event
            if isinstance(event, PayingEvent) or after.notices is not room.notices:
                histories += history_rows(room, after, entry, seq)
            if after.played != room.played or not isinstance(event, RoundEvent):
                self._to_sum_up.add(room.id)
            if room.id not in self._changed and is_change(event, room):
                self._changed.add(room.id)
            room = after
        secrets, seq = vault.only(room.sealed), stored.seq + len(entries)
        stored = self.rooms[room.id] = Stored(room, seq, head, secrets, stored.snapshot_seq, stored.lineage)
        for row in events:
            self._rows.add(schema.events, row)
        for table, row in histories:
            self._rows.add(table, row)
        return stored

    def grant(self, digest: str, grant: Grant) -> None:
        self._rows.add(schema.tokens, {"digest": digest, "room": grant.room, "link": grant.link})

    def remember(self, key: str, room: str, command: Remembered, until: Milliseconds | None) -> None:
        self._rows.add(
            schema.answers,
            {"key": key, "room": room, "fingerprint": command.fingerprint, "body": command.answer, "expires_at": until},
        )

    def write(self, connection: Connection) -> list[str]:
        """Write everything, and return the rooms that other servers must now catch up with."""
        moved: list[Row] = []
        summed_up: list[Row] = []
        spent: list[Row] = []
        for key, stored in self.rooms.items():
            if stored.seq - stored.snapshot_seq >= _snapshot_every(stored.room):
                snapshot = _checked(Snapshot(stored.room, stored.head), SNAPSHOT_VERSION)
                self._rows.add(schema.snapshots, {"room": key, "seq": stored.seq, **snapshot})
                self.rooms[key] = replace(stored, snapshot_seq=stored.seq)
            before = self._before.get(key) or Stored(stored.room)
            if stored.seq == before.seq:
                continue
            end = {"seq": stored.seq, "head": stored.head, "active_at": self._now, "deadline": stored.room.deadline}
            if not before.seq:
                use = CHANGED if key in self._changed else UNTOUCHED
                self._rows.add(schema.rooms, {"id": key, **end, **summary(stored.room), "use": use})
            else:
                moved.append({"room": key, **end, "is_changed": key in self._changed})
                summed_up += [{"room": key, **summary(stored.room)}] if key in self._to_sum_up else []
            spent += [{"room": key, "digest": sealed} for sealed in before.secrets.keys() - stored.secrets.keys()]
            for sealed in stored.secrets.keys() - before.secrets.keys():
                self._rows.add(schema.secrets, {"room": key, "digest": sealed, "secret": stored.secrets[sealed]})
        self._rows.write(connection)
        for statement, rows in ((_MOVE_ROOM, moved), (_SET_ROOM, summed_up), (_DROP_SECRET, spent)):
            if rows:
                connection.execute(statement, rows)
        return [row["room"] for row in moved]


def _checked(value: object, version: int) -> Row:
    body = encode(value)
    return {"version": version, "body": body, "checksum": checksum(body)}


@cache
def _key_of(table: Table) -> Callable[[Row], object]:
    return itemgetter(*(column.name for column in table.primary_key))


@cache
def _insert(table: Table, dialect: str) -> tuple[str, Callable[[Row], Any]]:
    """The driver's own SQL, and a function that gives a row's values. SQLAlchemy would double the cost of a row."""
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    if table in _REPLACEABLE:
        rest = {column.name: statement.excluded[column.name] for column in table.columns if not column.primary_key}
        statement = statement.on_conflict_do_update(index_elements=table.primary_key, set_=rest)
    driver: Any = postgresql.dialect if dialect == "postgresql" else sqlite.dialect
    compiled = statement.compile(dialect=driver(paramstyle="format" if dialect == "postgresql" else "qmark"))
    return str(compiled), itemgetter(*table.columns.keys())


def _snapshot_every(room: Room) -> int:
    """The events between two snapshots. A snapshot's cost grows with the guests, so a large room takes fewer."""
    return SNAPSHOT_EVERY * (1 + len(room.guests) // 100)
