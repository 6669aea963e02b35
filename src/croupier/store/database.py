"""Opening a database, keeping its schema current, and its transactions."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from croupier.rules.refusal import Refusal

_BUSY_SECONDS = 3


class StoreFailure(Refusal):
    """The database cannot do its work just now. Whatever was being written is either wholly stored or not at all."""


def default_path() -> Path:
    return platformdirs.user_data_path("croupier", appauthor=False) / "rooms.db"


class Database:
    """With `serving`, a missing database is made, and an SQLite file is kept from any other server."""

    def __init__(self, place: str | None, *, serving: bool = False) -> None:
        path = Path(place).expanduser() if place else default_path()
        self.name = str(path)
        with ExitStack() as opened:
            self._prepare(path, serving, opened)
            self._engine = _sqlite(path)
            opened.callback(self._engine.dispose)
            self._migrate()
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is durable when the block ends."""
        with self.reading() as connection:
            # Taking the write lock at once means that nothing read in the transaction can go stale.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise StoreFailure("store_failed", "The database cannot be used: {cause}.", cause=str(cause)) from error

    def _prepare(self, path: Path, serving: bool, opened: ExitStack) -> None:
        try:
            if not serving and not path.exists():
                raise Refusal("no_database", "There is no database at {path}.", path=self.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_file():
                # It holds the seeds of open rounds, so only its owner may read it.
                os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            if serving:
                opened.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False))
        except Timeout:
            raise Refusal(
                "database_in_use", "Another server is using {path}. Stop it, or give --db another file.", path=self.name
            ) from None
        except OSError as error:
            raise Refusal(
                "database_unwritable",
                "The database {path} cannot be written: {cause}.",
                path=self.name,
                cause=str(error.strerror),
            ) from None

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.writing() as connection:
            found = MigrationContext.configure(connection).get_current_revision()
            if found is None and inspect(connection).get_table_names():
                raise Refusal("foreign_database", "{path} is another program's database.", path=self.name)
            if found is not None and found not in known:
                raise Refusal(
                    "later_database", "{path} is from a later version of Croupier. Upgrade to open it.", path=self.name
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path.resolve())),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")

    return engine
