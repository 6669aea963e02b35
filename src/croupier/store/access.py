"""Tokens, and the answers that make commands idempotent. No token or command id is stored, only its digest."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from croupier.game.room import Milliseconds
from croupier.store.schema import answers, tokens

_LINKS = select(tokens).where(tokens.c.digest.in_(bindparam("digests", expanding=True)))
_ANSWERS = select(answers.c.key, answers.c.fingerprint, answers.c.body).where(
    answers.c.key.in_(bindparam("keys", expanding=True))
)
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
    rows = connection.execute(_LINKS, {"digests": list(digests)}).all() if digests else ()
    return {digest: Grant(room, link) for digest, room, link in rows}


def remembered(connection: Connection, keys: Collection[str]) -> dict[str, Remembered]:
    rows = connection.execute(_ANSWERS, {"keys": list(keys)}).all() if keys else ()
    return {key: Remembered(fingerprint, body) for key, fingerprint, body in rows}


def forget_answers(connection: Connection, now: Milliseconds) -> bool:
    """Delete a few expired answers at a time, so that play is not held up. Return whether there may be more."""
    expired = select(answers.c.key).where(answers.c.expires_at < now).limit(_FORGET_AT_ONCE)
    return connection.execute(delete(answers).where(answers.c.key.in_(expired))).rowcount == _FORGET_AT_ONCE
