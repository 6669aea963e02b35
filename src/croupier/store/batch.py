"""Everything that a group of commands adds to the store, gathered so that each table is written once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import Connection, Insert, Table, bindparam, delete, insert, update
from sqlalchemy.dialects import postgresql, sqlite

from croupier.game.events import EVENTS_VERSION, Chosen, Entry, Settled
from croupier.game.room import Milliseconds, Room
from croupier.game.vault import Vault
from croupier.record.writing import next_head
from croupier.store import schema
from croupier.store.access import Grant, Remembered
from croupier.store.codec import SNAPSHOT_VERSION, checksum, encode
from croupier.store.history import PlayedRound
from croupier.store.log import Snapshot, Stored

Row: TypeAlias = dict[str, Any]

SNAPSHOT_EVERY = 500

_MOVE_HEAD = update(schema.rooms).where(schema.rooms.c.id == bindparam("room"))
_DROP_SECRET = delete(schema.secrets).where(
    schema.secrets.c.room == bindparam("room"), schema.secrets.c.digest == bindparam("digest")
)
_REPLACEABLE = (schema.snapshots, schema.spins, schema.plays)


class Batch:
    def __init__(self, rooms: Mapping[str, Stored], now: Milliseconds) -> None:
        self._before, self._now = rooms, now
        self.rooms = dict(rooms)
        self._rows: dict[Table, dict[object, Row]] = defaultdict(dict)

    @property
    def rooms_opened(self) -> int:
        return len(self.rooms) - len(self._before)

    def append(self, stored: Stored, entries: Sequence[Entry], rooms: Sequence[Room], vault: Vault) -> Stored:
        """`rooms` holds the room after each entry. If this fails, the batch is as it was."""
        room, seq, head = stored.room, stored.seq, stored.head
        rows: list[tuple[Table, Row]] = []
        for entry, room in zip(entries, rooms, strict=True):
            seq, head, event = seq + 1, next_head(head, entry), entry.event
            row = {"room": room.id, "seq": seq, "at": entry.at, "type": type(event).__name__}
            rows.append((schema.events, row | _checked(event, EVENTS_VERSION)))
            if isinstance(event, Settled | Chosen):
                rows += self._history(room, seq, event)
        stored = self.rooms[room.id] = Stored(room, seq, head, vault.only(room.sealed), stored.snapshot_seq)
        for table, row in rows:
            self._add(table, **row)
        return stored

    def grant(self, digest: str, grant: Grant) -> None:
        self._add(schema.tokens, digest=digest, room=grant.room, link=grant.link)

    def remember(self, key: str, room: str, command: Remembered, until: Milliseconds | None) -> None:
        self._add(
            schema.answers, key=key, room=room, fingerprint=command.fingerprint, body=command.answer, expires_at=until
        )

    def write(self, connection: Connection) -> list[str]:
        """Gives the rooms that other servers may hold, and must now catch up with."""
        moved: list[Row] = []
        spent: list[Row] = []
        for key, stored in self.rooms.items():
            if stored.seq - stored.snapshot_seq >= SNAPSHOT_EVERY:
                snapshot = _checked(Snapshot(stored.room, stored.head), SNAPSHOT_VERSION)
                self._add(schema.snapshots, room=key, seq=stored.seq, **snapshot)
                self.rooms[key] = replace(stored, snapshot_seq=stored.seq)
            before = self._before.get(key) or Stored(stored.room)
            if stored.seq == before.seq:
                continue
            end = {"seq": stored.seq, "head": stored.head, "active_at": self._now, "deadline": stored.room.deadline}
            if before.seq:
                moved.append({"room": key, **end})
            else:
                self._add(schema.rooms, id=key, **end)
            spent += [{"room": key, "digest": sealed} for sealed in before.secrets.keys() - stored.secrets.keys()]
            for sealed in stored.secrets.keys() - before.secrets.keys():
                self._add(schema.secrets, room=key, digest=sealed, secret=stored.secrets[sealed])
        for table, rows in self._rows.items():
            connection.execute(_insert(table, connection.dialect.name), list(rows.values()))
        if moved:
            connection.execute(_MOVE_HEAD, moved)
        if spent:
            connection.execute(_DROP_SECRET, spent)
        return [row["room"] for row in moved]

    def _add(self, table: Table, /, **row: Any) -> None:
        self._rows[table][_key_of(table)(row)] = row

    def _history(self, room: Room, seq: int, event: Settled | Chosen) -> Iterator[tuple[Table, Row]]:
        result = room.tables[event.table].result
        assert result is not None
        place = {"room": room.id, "table_id": event.table, "round": event.round}
        if isinstance(event, Settled):
            yield schema.spins, place | {"pocket": event.pocket}
        for guest in [event.guest] if isinstance(event, Chosen) else result.payouts:
            play = PlayedRound(self._now, result.pocket, result.payouts[guest].lines, room.guests[guest].worth)
            yield schema.plays, place | {"guest": guest, "seq": seq, "body": encode(play)}


def _checked(value: object, version: int) -> Row:
    body = encode(value)
    return {"version": version, "body": body, "checksum": checksum(body)}


@cache
def _key_of(table: Table) -> Callable[[Row], object]:
    return itemgetter(*(column.name for column in table.primary_key))


@cache
def _insert(table: Table, dialect: str) -> Insert:
    if table not in _REPLACEABLE:
        return insert(table)
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    rest = {column.name: statement.excluded[column.name] for column in table.columns if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=rest)
