"""Tokens, and the answers that make commands idempotent. No token or command id is stored, only its digest."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, select

from croupier.game.room import Milliseconds
from croupier.store.schema import answers

_FORGET_AT_ONCE = 2000


class Grant(NamedTuple):
    """The room and the link that a token stands for. The room itself knows whether the link has been revoked."""

    room: str
    link: str


class Remembered(NamedTuple):
    """An accepted command: the fingerprint of what it asked, and its answer in JSON."""

    fingerprint: str
    answer: str


def grants(connection: Connection, digests: Collection[str]) -> dict[str, Grant]:
    rows = _among(connection, "SELECT digest, room, link FROM tokens WHERE digest", digests)
    return {digest: Grant(room, link) for digest, room, link in rows}


def remembered(connection: Connection, keys: Collection[str]) -> dict[str, Remembered]:
    rows = _among(connection, 'SELECT "key", fingerprint, body FROM answers WHERE "key"', keys)
    return {key: Remembered(fingerprint, body) for key, fingerprint, body in rows}


def forget_answers(connection: Connection, now: Milliseconds) -> bool:
    """Delete a few expired answers at a time, so that play is not held up. Return whether there may be more."""
    expired = select(answers.c.key).where(answers.c.expires_at < now).limit(_FORGET_AT_ONCE)
    return connection.execute(delete(answers).where(answers.c.key.in_(expired))).rowcount == _FORGET_AT_ONCE


def _among(connection: Connection, query: str, values: Collection[str]) -> Sequence[Row[*tuple[Any, ...]]]:
    """Finish a query with `IN` and run it. SQLAlchemy's own `in_` takes longer over each value than the database."""
    if not values:
        return ()
    marks = ["%s" if connection.dialect.name == "postgresql" else "?"] * len(values)
    return connection.exec_driver_sql(f"{query} IN ({', '.join(marks)})", tuple(values)).all()
