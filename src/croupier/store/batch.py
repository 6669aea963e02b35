"""Everything that a group of commands adds to the store, gathered so that each table is written once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Table, bindparam, delete, insert, update
from sqlalchemy.dialects import postgresql, sqlite

from croupier.game.draw import Vault
from croupier.game.events import EVENTS_VERSION, Chosen, Entry, Settled
from croupier.game.evolve import evolve
from croupier.game.room import Milliseconds, Room
from croupier.record.writing import next_head
from croupier.store import schema
from croupier.store.codec import SNAPSHOT_VERSION, encode
from croupier.store.history import PlayedRound
from croupier.store.log import Snapshot, Stored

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
        self._rows: dict[Table, dict[tuple[object, ...], dict[str, Any]]] = defaultdict(dict)

    @property
    def rooms_opened(self) -> int:
        return len(self.rooms) - len(self._before)

    def append(self, stored: Stored, entries: Sequence[Entry], vault: Vault) -> Stored:
        room, seq, head = stored.room, stored.seq, stored.head
        for entry in entries:
            room, seq, head, event = evolve(room, entry), seq + 1, next_head(head, entry), entry.event
            kind, body = type(event).__name__, encode(event)
            self.add(schema.events, room=room.id, seq=seq, at=entry.at, type=kind, version=EVENTS_VERSION, body=body)
            if isinstance(event, Settled | Chosen):
                self._add_history(room, seq, event)
        stored = self.rooms[room.id] = Stored(room, seq, head, vault.only(room.sealed), stored.snapshot_seq)
        return stored

    def add(self, table: Table, /, **row: Any) -> None:
        self._rows[table][tuple(row[name] for name in _key(table))] = row

    def write(self, connection: Connection) -> None:
        moved, spent = [], []
        for key, stored in self.rooms.items():
            before = self._before.get(key) or Stored(stored.room)
            if stored.seq == before.seq:
                continue
            end = {"seq": stored.seq, "head": stored.head, "active_at": self._now}
            if before.seq:
                moved.append({"room": key, **end})
            else:
                self.add(schema.rooms, id=key, **end)
            spent += [{"room": key, "digest": sealed} for sealed in before.secrets.keys() - stored.secrets.keys()]
            for sealed in stored.secrets.keys() - before.secrets.keys():
                self.add(schema.secrets, room=key, digest=sealed, secret=stored.secrets[sealed])
            if stored.seq - stored.snapshot_seq >= SNAPSHOT_EVERY:
                body = encode(Snapshot(stored.room, stored.head))
                self.add(schema.snapshots, room=key, seq=stored.seq, version=SNAPSHOT_VERSION, body=body)
                self.rooms[key] = replace(stored, snapshot_seq=stored.seq)
        for table, rows in self._rows.items():
            connection.execute(_insert(table, connection.dialect.name), list(rows.values()))
        if moved:
            connection.execute(_MOVE_HEAD, moved)
        if spent:
            connection.execute(_DROP_SECRET, spent)

    def _add_history(self, room: Room, seq: int, event: Settled | Chosen) -> None:
        result = room.tables[event.table].result
        assert result is not None
        place = {"room": room.id, "table_id": event.table, "round": event.round}
        if isinstance(event, Settled):
            self.add(schema.spins, **place, pocket=event.pocket)
        for guest in [event.guest] if isinstance(event, Chosen) else result.payouts:
            play = PlayedRound(self._now, result.pocket, result.payouts[guest].lines, room.guests[guest].worth)
            self.add(schema.plays, **place, guest=guest, seq=seq, body=encode(play))


@cache
def _key(table: Table) -> tuple[str, ...]:
    return tuple(column.name for column in table.primary_key)


@cache
def _insert(table: Table, dialect: str) -> Insert:
    if table not in _REPLACEABLE:
        return insert(table)
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    rest = {column.name: statement.excluded[column.name] for column in table.columns if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=_key(table), set_=rest)
