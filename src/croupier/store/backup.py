"""Making and opening backups. A backup is an SQLite file, whichever database it came from or goes to."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from croupier.rules.refusal import Refusal
from croupier.store.copying import copy_rooms, damaged_rooms, room_ids
from croupier.store.database import Database


class BackedUp(NamedTuple):
    """The number of rooms in a new backup, and what is wrong with each that cannot be restored from it."""

    rooms: int
    damaged: dict[str, str]


def back_up(database: Database, path: Path) -> BackedUp:
    """Copy every room as it is at this moment, and read each copy back. The file appears whole or not at all."""
    if path.exists():
        raise Refusal("backup_exists", path=str(path))
    try:
        with TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with Database(str(draft), create=True) as copy:
                with copy.writing() as target, database.still() as source:
                    rooms = room_ids(source)
                    uncopied = copy_rooms(source, target, rooms)
                with copy.reading() as connection:
                    damaged = damaged_rooms(connection, rooms - uncopied.keys()) | uncopied
            with closing(sqlite3.connect(draft)) as finished:
                # In write-ahead mode, even reading the backup would create files beside it.
                finished.execute("PRAGMA journal_mode = DELETE")
            draft.rename(path)
        _sync_folder(path.parent)
    except sqlite3.Error:
        raise Refusal("backup_unwritable.disk", path=str(path)) from None
    except OSError as error:
        raise Refusal("backup_unwritable", path=str(path), cause=str(error.strerror)) from None
    except Refusal as refusal:
        # The disk that is full is the backup's, and the operator must not be told that it is the database's.
        raise Refusal("backup_unwritable.disk", path=str(path)) if refusal.code == "disk_full" else refusal from None
    return BackedUp(len(rooms), damaged)


@contextmanager
def opened_backup(path: Path) -> Iterator[Database]:
    """Open a temporary copy of a backup, so that migrating one from an earlier version never changes the file."""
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
            copy.name = str(path)
            yield copy


@contextmanager
def opened_to_read(place: str | None) -> Iterator[Database]:
    """Open a database to read. An earlier version's file is read through a copy, so that it is not migrated."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(Database(place))
        except Refusal as refusal:
            path = Path(str(refusal.details.get("path")))
            if refusal.code != "database_not_ready" or not path.is_file() or not path.stat().st_size:
                raise
            database = stack.enter_context(opened_backup(path))
        yield database


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so the host of a Windows network path has to be part of the path."""
    slashed = path.as_posix()
    return f"file://{'' if slashed.startswith('/') else '/'}{quote(os.fsencode(slashed), safe='/:')}?mode=ro"


def _copy_file(path: Path, copy: Path) -> None:
    """Copy a database with its journal, which it has if it is in use or its server was killed."""
    if Path(f"{path}-shm").exists():
        in_use = sqlite3.connect(read_only_uri(path), uri=True)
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
