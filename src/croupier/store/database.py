"""Opening a database, and its transactions."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, delete, false, inspect
from sqlalchemy.exc import SQLAlchemyError

from croupier.extras import command_to_add
from croupier.game.events import Entry
from croupier.rules.refusal import Refusal
from croupier.store import schema
from croupier.store.backend import Backend
from croupier.store.failures import StoreFailure, failure_of, unreadable_url
from croupier.store.log import read_page
from croupier.store.sqlite import SQLite, default_path
from croupier.store.versions import VERSION_TABLE, is_current, migrate

# Messages show a file's name, so text that may hold a password must never be taken for one.
_LIKE_A_URL = re.compile(r"://|^\W*postgres(?:ql)?:|^[^/\\:]{2,}:.*@", re.IGNORECASE)
_KEYWORDS = re.compile(r"\s*(?:\w+\s*=\s*\S+\s+)*(?:host|hostaddr|port|dbname|user|password|service)\s*=")


class Database:
    """Where rooms are kept: an SQLite file at a path, or PostgreSQL at a URL.

    With `create`, a missing database is made and an earlier version's is upgraded. `serving` does that too, and keeps
    an SQLite file from any other server.
    """

    def __init__(self, place: str | None, *, serving: bool = False, create: bool = False) -> None:
        self.backend = _backend(place, create=create or serving, serving=serving)
        self.place, self.name = place, self.backend.name
        with ExitStack() as opened:
            opened.callback(self.backend.close)
            try:
                self._prepare(create or serving)
            except StoreFailure as failure:
                refusal = Refusal("database_unopened", path=self.name, cause=failure.in_full)
                refusal.code = failure.code
                raise refusal from None
            opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.backend.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection with no transaction, which holds nobody up."""
        self.backend.check_place()
        try:
            with self.backend.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise failure_of(error) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is durable when the block ends."""
        with self.reading() as connection, self.backend.as_sole_writer():
            connection.exec_driver_sql(self.backend.begin_writing)
            yield connection
            connection.commit()

    @contextmanager
    def still(self) -> Iterator[Connection]:
        """A connection that sees the database as it was at one moment, while play goes on."""
        with self.reading() as connection:
            connection.exec_driver_sql(self.backend.begin_snapshot)
            yield connection

    def entries(self, room: str, until: int) -> Iterator[Entry]:
        """A room's log from its start. No connection is held between pages, so a slow reader holds nothing up."""
        seq = 0
        while seq < until:
            with self.reading() as connection:
                page = read_page(connection, room, seq, until)
            seq += len(page)
            yield from page

    def _prepare(self, create: bool) -> None:
        with self.still() as connection:
            current = is_current(connection, self.name)
            outdated = not current and inspect(connection).has_table(VERSION_TABLE)
        if create:
            with self.reading() as connection:
                self.backend.adopt(connection)
            with self.backend.as_sole_user() if outdated else nullcontext(), self.writing() as connection:
                # Of several servers that start together, the first migrates and the others find nothing to do.
                self.backend.take_turn(connection)
                migrate(connection, self.name)
                # This changes nothing, but a database that can only be read refuses it now and not at the first bet.
                connection.execute(delete(schema.rooms).where(false()))
        elif not current:
            raise Refusal("database_not_ready", path=self.name)


def _backend(place: str | None, *, create: bool, serving: bool) -> Backend:
    if not place or not (_LIKE_A_URL.search(place) or _KEYWORDS.match(place)):
        return SQLite(Path(place).expanduser() if place else default_path(), create=create, serving=serving)
    if not (place.startswith(("postgresql://", "postgres://")) or _KEYWORDS.match(place)):
        if not (url := re.match(r"([a-z][a-z0-9+]+)://", place, re.IGNORECASE)):
            raise unreadable_url()
        raise Refusal("bad_database_url", scheme=url[1])
    try:
        from croupier.store.postgres import Postgres
    except ImportError:
        raise Refusal("postgres_missing", command=command_to_add("postgres")) from None
    return Postgres(place, serving=serving)
