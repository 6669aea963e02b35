"""PostgreSQL: any number of servers, which take turns by locking a room's row."""

import re
import secrets
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, text

from croupier.rules.refusal import Refusal
from croupier.store.failures import unreadable_url

# A server that freezes while it holds a room is cut off before the others' wait for the lock times out.
FROZEN_SECONDS = 5.0
LOCK_SECONDS = 8.0

_CHANNEL = "croupier"
_TURN = int.from_bytes(b"croupier")
_ANNOUNCE = text("SELECT pg_notify(:channel, :sender || ' ' || room) FROM unnest(CAST(:rooms AS text[])) AS room")
# Left to itself, a system takes hours to notice that the other machine is gone. The URL can override these.
_DEFAULTS: dict[str, Any] = {
    "application_name": "croupier",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class Postgres:
    """The `Backend` for a PostgreSQL database."""

    begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED"
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def __init__(self, url: str, *, serving: bool) -> None:
        given = _read_url(url)
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"
        self._options: dict[str, Any] = _DEFAULTS | given | {"client_encoding": "utf8"}
        self._frozen_after = round(FROZEN_SECONDS * 1000) if serving else 0
        self._sender = secrets.token_hex(8)
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            # The server's threads bound the number of connections, and its writer must never wait for one.
            max_overflow=-1,
            hide_parameters=True,
        )

    def check_place(self) -> None:
        """Each connection finds the database by its name, so it cannot have moved."""

    def as_sole_writer(self) -> AbstractContextManager[object]:
        return nullcontext()

    def as_sole_user(self) -> AbstractContextManager[object]:
        """Other servers cannot be detected here, so the operator must stop them before a migration."""
        return nullcontext()

    def adopt(self, connection: Connection) -> None:
        if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar_one()) != "UTF8":
            raise Refusal("database_encoding", path=self.name, encoding=encoding)

    def take_turn(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_TURN})")

    def announce(self, connection: Connection, rooms: Collection[str]) -> None:
        if rooms:
            connection.execute(_ANNOUNCE, {"channel": _CHANNEL, "sender": self._sender, "rooms": list(rooms)})

    @contextmanager
    def hearing(self, on_hint: Callable[[str], object]) -> Iterator[None]:
        done = threading.Event()
        thread = threading.Thread(target=self._hear, args=[on_hint, done], name="croupier-hints", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def close(self) -> None:
        self.engine.dispose()

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(autocommit=True, **self._options)
        connection.execute(
            f"SET lock_timeout = {round(LOCK_SECONDS * 1000)};"
            f"SET idle_in_transaction_session_timeout = {self._frozen_after};"
            # An answer promises that the command is durable, whatever the database's default.
            "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        )
        return connection

    def _hear(self, on_hint: Callable[[str], object], done: threading.Event) -> None:
        while not done.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                while not done.is_set():
                    for hint in connection.notifies(timeout=0.25):
                        sender, _, room = hint.payload.partition(" ")
                        if sender != self._sender:
                            on_hint(room)
            done.wait(1)


def _read_url(url: str) -> dict[str, Any]:
    """libpq takes a password with a bare / or @ for part of the host or the database, which messages would show."""
    try:
        given: dict[str, Any] = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        # The complaint would quote the URL, password and all.
        raise unreadable_url() from None
    stray_at = re.match(r"[a-z]+://(?:[^/@]*@[^?]*@|[^/@]*/[^?]*@)", url)
    if stray_at or not re.fullmatch("[0-9,]*", given.get("port", "")):
        raise unreadable_url()
    return given
