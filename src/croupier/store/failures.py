"""The ways in which a database fails, each in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, OperationalError

from croupier.rules.refusal import Refusal
from croupier.text import inert

# Each code, with the prefixes of the SQLite error names and PostgreSQL SQLSTATEs that it stands for.
SIGNS = {
    "disk_full": ("SQLITE_FULL", "SQLITE_IOERR", "53100", "58030"),
    "database_locked": ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "55P03", "40P01"),
    "database_damaged": ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    "database_read_only": ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006", "42501"),
    "database_unreachable": ("08", "57P", "25P03"),
}


class StoreFailure(Refusal):
    """The database cannot do its work just now. Whatever was being written is either wholly stored or not at all.

    `reported` is what the database itself said. It may name paths and hosts, so it is never sent to visitors.
    """

    reported = ""

    @property
    def in_full(self) -> str:
        return f"{self} ({self.reported})" if self.reported else str(self)


def failure_of(error: Exception) -> StoreFailure:
    cause = error.orig if isinstance(error, DBAPIError) else error
    sign = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", "")
    if sign is None:
        # psycopg has no SQLSTATE when no server answered. 08 is the class of failed connections.
        sign = "08" if isinstance(error, OperationalError) else ""
    code = next((code for code, signs in SIGNS.items() if sign.startswith(signs)), "store_failed")
    failure = StoreFailure(code)
    failure.reported = inert(str(cause).partition("\n")[0])
    return failure


@contextmanager
def reading_room(room: str) -> Iterator[None]:
    """A context in which a damaged page makes only this room unreadable, and not the whole database."""
    try:
        yield
    except DBAPIError as error:
        if failure_of(error).code != "database_damaged":
            raise
        raise unreadable(room, "part of the file is damaged") from error


def unreadable_url() -> Refusal:
    return Refusal("bad_database_url.unreadable")


def unreadable(room: str, cause: str) -> StoreFailure:
    return StoreFailure("room_unreadable", room=room, cause=cause)
