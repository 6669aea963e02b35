"""Backups. One is an SQLite file like any other, whichever database it came from or goes to."""

import sqlite3
from collections.abc import Iterator, Set
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, insert, select, tuple_

from croupier.rules.refusal import Refusal
from croupier.store import schema
from croupier.store.database import Database
from croupier.store.log import entries, read_room
from croupier.store.rooms import delete_rooms, end_of, room_column

_ROWS_AT_ONCE = 1000


def back_up(database: Database, path: Path) -> int:
    """Copy every room as it is at this moment, and give their number. The file appears whole or not at all."""
    if path.exists():
        raise Refusal("backup_exists", "{path} exists already. Give the backup another name.", path=str(path))
    try:
        with TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with Database(str(draft), create=True) as copy, copy.writing() as target, database.still() as source:
                rooms = _rooms(source)
                _copy(source, target, rooms)
            if Path(f"{draft}-wal").exists():
                # SQLite keeps quiet if it cannot move its journal into the file on closing.
                raise _unwritable(path, "Its disk is full")
            draft.rename(path)
    except OSError as error:
        raise _unwritable(path, str(error.strerror)) from None
    except Refusal as refusal:
        # The likeliest is a full disk, which must not be taken for the database's own.
        raise _unwritable(path, "Its disk is full or failing") if refusal.code == "disk_full" else refusal from None
    return len(rooms)


def restore_rooms(
    backup: Database, database: Database, wanted: Set[str], *, replace: bool
) -> tuple[list[str], list[str]]:
    """Bring back the `wanted` rooms, or else all. Gives those restored, and those left as the database has them."""
    with backup.reading() as source:
        rooms = wanted or _rooms(source)
        with database.reading() as connection:
            kept = set() if replace else rooms & _rooms(connection)
        restored = rooms - kept
        for room in restored:
            end = end_of(source, room)
            read_room(source, room, end)
            # A snapshot would hide damage to the events before it.
            for _ in entries(backup, room, end.seq):
                pass
        with database.writing() as target:
            if replace:
                delete_rooms(target, restored & _rooms(target))
            _copy(source, target, restored)
    return sorted(restored), sorted(kept)


@contextmanager
def opened_backup(path: Path) -> Iterator[Database]:
    """A copy of the backup, so that upgrading an earlier version's leaves the file as it is."""
    if not path.is_file() or not path.stat().st_size:
        raise Refusal("no_backup", "There is no backup at {path}.", path=str(path))
    with TemporaryDirectory() as folder:
        draft = Path(folder, path.name)
        try:
            # SQLite's own copying takes in the journal of a database that is in use, or was when it was killed.
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
                source.backup(target)
            copy = Database(str(draft), create=True)
        except sqlite3.Error as error:
            raise Refusal(
                "backup_unreadable", "{path} cannot be read: {cause}.", path=str(path), cause=str(error)
            ) from None
        except Refusal as refusal:
            raise Refusal(refusal.code, "{cause}", cause=str(refusal).replace(str(draft), str(path))) from None
        with copy:
            yield copy


def _rooms(connection: Connection) -> set[str]:
    return set(connection.scalars(select(schema.rooms.c.id)))


def _copy(source: Connection, target: Connection, rooms: Set[str]) -> None:
    for table in schema.metadata.tables.values():
        key = tuple_(*table.primary_key)
        page = select(table).order_by(*table.primary_key).limit(_ROWS_AT_ONCE)
        rows = source.execute(page).mappings().all()
        while rows:
            if chosen := [dict(row) for row in rows if row[room_column(table)] in rooms]:
                target.execute(insert(table), chosen)
            last = tuple(rows[-1][column] for column in table.primary_key)
            rows = source.execute(page.where(key > last)).mappings().all()


def _unwritable(path: Path, cause: str) -> Refusal:
    return Refusal("backup_unwritable", "{path} cannot be written: {cause}.", path=str(path), cause=cause)
