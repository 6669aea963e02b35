"""Backups. One is an SQLite file, whichever database it came from or goes to.

No unrevealed seed is ever copied, either way, so no backup tells a number and no restore repeats one.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator, Set
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, insert, select, tuple_

from croupier.game.commands import Restore
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.draw import digest
from croupier.game.room import HOST, Milliseconds
from croupier.game.vault import Vault
from croupier.rules.refusal import Refusal
from croupier.store import schema
from croupier.store.access import Admission, admission_to, grants, replace_host_token
from croupier.store.batch import Batch
from croupier.store.database import Database
from croupier.store.log import entries, read_room
from croupier.store.rooms import delete_rooms, end_of, room_column

_ROWS_AT_ONCE = 1000


def back_up(database: Database, path: Path) -> int:
    """Copy every room as it is at this moment, and give their number. The file appears whole or not at all."""
    if path.exists():
        raise Refusal("backup_exists", path=str(path))
    try:
        with TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with Database(str(draft), create=True) as copy, copy.writing() as target, database.still() as source:
                rooms = _rooms(source)
                _copy(source, target, rooms)
            with closing(sqlite3.connect(draft)) as finished:
                # With a write-ahead log, even reading it would make files beside it.
                finished.execute("PRAGMA journal_mode = DELETE")
            draft.rename(path)
        _sync_folder(path.parent)
    except sqlite3.Error:
        raise _unwritable(path, "Its disk is full or failing") from None
    except OSError as error:
        raise _unwritable(path, str(error.strerror)) from None
    except Refusal as refusal:
        # The likeliest is a full disk, which must not be taken for the database's own.
        raise _unwritable(path, "Its disk is full or failing") if refusal.code == "disk_full" else refusal from None
    return len(rooms)


def restore_rooms(
    backup: Database,
    database: Database,
    wanted: Set[str],
    now: Milliseconds,
    new_seed: Callable[[], str],
    *,
    replace: bool,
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
            replaced = restored & _rooms(target) if replace else set()
            # Going back in time must not let in anybody who has been shut out since.
            admissions = {
                room: admission_to(target, room) for room in replaced if _active(target, room) >= _active(source, room)
            }
            delete_rooms(target, replaced)
            _copy(source, target, restored)
            for room in restored:
                _take_up(target, room, admissions.get(room, Admission()), now, new_seed)
    return sorted(restored), sorted(kept)


@contextmanager
def opened_backup(path: Path) -> Iterator[Database]:
    """A copy of the backup, so that upgrading an earlier version's leaves the file as it is."""
    if not path.is_file() or not path.stat().st_size:
        raise Refusal("no_backup", path=str(path))
    with TemporaryDirectory() as folder:
        draft = Path(folder, path.name)
        try:
            _copy_file(path.resolve(), draft)
            copy = Database(str(draft), create=True)
        except (sqlite3.Error, OSError) as error:
            cause = str(error.strerror if isinstance(error, OSError) else error)
            raise Refusal("backup_unreadable", path=str(path), cause=cause) from None
        except Refusal as refusal:
            refusal.args = (str(refusal).replace(str(draft), str(path)),)
            raise
        with copy:
            yield copy


@contextmanager
def opened_to_read(place: str | None) -> Iterator[Database]:
    """A database. An earlier version's file is read through a copy, and is left for that version to open."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(Database(place))
        except Refusal as refusal:
            path = Path(str(refusal.details.get("path")))
            if refusal.code != "database_not_ready" or not path.is_file() or not path.stat().st_size:
                raise
            database = stack.enter_context(opened_backup(path))
            database.name = str(path)
        yield database


def _copy_file(path: Path, copy: Path) -> None:
    """With its journal, if it is in use or was when its server was killed. Nothing is written beside it."""
    if Path(f"{path}-shm").exists():
        in_use = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
        with closing(in_use), closing(sqlite3.connect(copy)) as target:
            in_use.backup(target)
        return
    shutil.copyfile(path, copy)
    if Path(f"{path}-wal").exists():
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")


def _sync_folder(folder: Path) -> None:
    """A new name is durable only once its folder is. Windows has no way to ask for that."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _take_up(
    connection: Connection, room: str, admission: Admission, now: Milliseconds, new_seed: Callable[[], str]
) -> None:
    if admission.host:
        replace_host_token(connection, room, admission.host)
    stored = read_room(connection, room, end_of(connection, room))
    invitations = {digest(admission.invitation): admission.invitation} if admission.invitation else {}
    revoked = sorted(grant.link for grant in grants(connection, admission.revoked).values())
    command = Restore(revoked=tuple(revoked), invitation=next(iter(invitations), None))
    vault, batch = Vault({**stored.secrets, **invitations}, new_seed, new_seed), Batch({room: stored}, now)
    draft = decide(stored.room, command, HOST, Moment(now, vault, {}, awake_since=now))
    if draft.entries:
        batch.append(stored, draft.entries, draft.rooms, vault)
        batch.write(connection)


def _active(connection: Connection, room: str) -> Milliseconds:
    return int(connection.execute(select(schema.rooms.c.active_at).where(schema.rooms.c.id == room)).scalar_one())


def _rooms(connection: Connection) -> set[str]:
    return set(connection.scalars(select(schema.rooms.c.id)))


def _copy(source: Connection, target: Connection, rooms: Set[str]) -> None:
    for table in schema.metadata.tables.values():
        key = tuple_(*table.primary_key)
        page = select(table).order_by(*table.primary_key).limit(_ROWS_AT_ONCE)
        if table is schema.secrets:
            page = page.where(table.c.digest.in_(select(schema.rooms.c.invitation)))
        rows = source.execute(page).mappings().all()
        while rows:
            if chosen := [dict(row) for row in rows if row[room_column(table)] in rooms]:
                target.execute(insert(table), chosen)
            last = tuple(rows[-1][column] for column in table.primary_key)
            rows = source.execute(page.where(key > last)).mappings().all()


def _unwritable(path: Path, cause: str) -> Refusal:
    return Refusal("backup_unwritable", path=str(path), cause=cause)
