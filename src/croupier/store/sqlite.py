"""SQLite: one file, and one server at a time."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event

from croupier.rules.refusal import Refusal
from croupier.store.failures import StoreFailure

LOCK_SECONDS = 3.0
# A journal grows while a long reading, such as a backup, is under way. It is cut back to this afterwards.
_JOURNAL_BYTES = 16 * 1024 * 1024


def default_path() -> Path:
    return platformdirs.user_data_path("croupier", appauthor=False) / "rooms.db"


class SQLite:
    """The `Backend` for an SQLite file."""

    # Taking the write lock at once means that nothing read in the transaction can go stale.
    begin_writing = "BEGIN IMMEDIATE"
    begin_snapshot = "BEGIN"

    def __init__(self, path: Path, *, create: bool, serving: bool) -> None:
        self.name, self._serving = str(path), serving
        try:
            self._path = path.resolve()
            self._lock = FileLock(f"{self._path}.lock", timeout=0, thread_local=False)
            self._writer = FileLock(f"{self._path}.writer", timeout=LOCK_SECONDS, poll_interval=0.002)
            self._claim(path, create, serving)
            self._file = self._path.stat()
        except OSError as error:
            raise Refusal("database_unwritable", path=self.name, cause=str(error.strerror)) from None
        self.engine = create_engine(
            URL.create("sqlite", database=str(self._path)),
            connect_args={"timeout": LOCK_SECONDS, "isolation_level": None},
            # The server's threads bound the number of connections, and its writer must never wait for one.
            max_overflow=-1,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", self._configure)

    def check_place(self) -> None:
        # SQLite goes on writing to a file that has been moved aside, and that file is not the one opened next time.
        try:
            if not self._file.st_size:
                # On FAT and exFAT, macOS gives a file its lasting inode number only once it has some content.
                self._file = self._path.stat()
            if os.path.samestat(self._file, self._path.stat()):
                return
        except OSError:
            pass
        raise StoreFailure("database_moved")

    @contextmanager
    def as_sole_writer(self) -> Iterator[None]:
        """Before 3.51.3, SQLite can lose a commit that comes while another connection starts a checkpoint.

        It checkpoints inside a commit, but after giving up its own lock, so writers hold this one as well.
        See https://sqlite.org/wal.html#walresetbug.
        """
        try:
            self._writer.acquire()
        except Timeout:
            raise StoreFailure("database_locked") from None
        except OSError:
            raise StoreFailure("database_read_only") from None
        try:
            yield
        finally:
            self._writer.release()

    def as_sole_user(self) -> AbstractContextManager[object]:
        try:
            return self._lock.acquire()
        except Timeout:
            raise Refusal("database_in_use", path=self.name) from None

    def adopt(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def take_turn(self, connection: Connection) -> None:
        """Writers take turns already."""

    def announce(self, connection: Connection, rooms: Collection[str]) -> None:
        """There is no other server."""

    def hearing(self, on_hint: Callable[[str], object]) -> AbstractContextManager[object]:
        return nullcontext()

    def close(self) -> None:
        self.engine.dispose()
        self._lock.release()

    def _claim(self, path: Path, create: bool, serving: bool) -> None:
        # A file that exists is left for SQLite to open: closing it here would drop this process's locks on it.
        if not path.is_file():
            if not create:
                raise Refusal("no_database", path=self.name)
            if not path.parent.exists():
                path.parent.mkdir(parents=True)
            # It holds the seeds of open rounds, so only its owner may read it.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        if serving:
            self.as_sole_user()

    def _configure(self, connection: Any, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute(f"PRAGMA journal_size_limit = {_JOURNAL_BYTES}")
        if not self._serving:
            # Only a server checkpoints as it goes. So does the last connection to close, when nothing can race it.
            connection.execute("PRAGMA wal_autocheckpoint = 0")
