"""The interface to what differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection, Engine


class Backend(Protocol):
    """One kind of database.

    Its engine commits each statement by itself, unless one of the two `begin` statements has opened a transaction.
    `name` holds no password. `begin_snapshot` opens a transaction that sees the database as it was at one moment.
    """

    name: str
    engine: Engine
    begin_writing: str
    begin_snapshot: str

    def check_place(self) -> None:
        """Refuse if what is written now would not be found under `name` later."""

    def as_sole_writer(self) -> AbstractContextManager[object]:
        """The lock to hold from the start of a writing transaction until its commit has returned."""

    def as_sole_user(self) -> AbstractContextManager[object]:
        """Refuse if a server is running, which a migration would leave with tables that it does not know."""

    def adopt(self, connection: Connection) -> None:
        """Set the database up to hold rooms. This is called only once it is known to belong to no other program."""

    def take_turn(self, connection: Connection) -> None:
        """Take a lock on the whole database until this transaction ends, for work that has no row to lock."""

    def announce(self, connection: Connection, rooms: Collection[str]) -> None:
        """Hint to other servers, when this transaction commits, that these rooms have changed."""

    def hearing(self, on_hint: Callable[[str], object]) -> AbstractContextManager[object]:
        """Pass on other servers' hints, from another thread. Any of them may be lost."""

    def close(self) -> None: ...
