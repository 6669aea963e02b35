"""Tokens and remembered answers. Both are looked up by digest: no token or command id is stored."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from croupier.game.events import LinkRevoked
from croupier.game.room import HOST, Milliseconds
from croupier.store.codec import decode
from croupier.store.schema import answers, events, rooms, secrets, tokens

_LINKS = select(tokens).where(tokens.c.digest.in_(bindparam("digests", expanding=True)))
_ANSWERS = select(answers.c.key, answers.c.fingerprint, answers.c.body).where(
    answers.c.key.in_(bindparam("keys", expanding=True))
)
_FORGET_AT_ONCE = 2000


class Grant(NamedTuple):
    """What a token opens. Whether that link still stands is for the room to say."""

    room: str
    link: str


class Remembered(NamedTuple):
    """An accepted command: the fingerprint of what it asked, and its answer in JSON."""

    fingerprint: str
    answer: str


def grants(connection: Connection, digests: Collection[str]) -> dict[str, Grant]:
    rows = connection.execute(_LINKS, {"digests": list(digests)}).all() if digests else ()
    return {digest: Grant(room, link) for digest, room, link in rows}


def replace_host_token(connection: Connection, room: str, digest: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.room == room, tokens.c.link == HOST.id))
    connection.execute(insert(tokens).values(digest=digest, room=room, link=HOST.id))


class Admission(NamedTuple):
    """Who may come into a room: the digests of the host's token and of those revoked, and the invitation itself."""

    host: str | None = None
    revoked: frozenset[str] = frozenset()
    invitation: str | None = None


def admission_to(connection: Connection, room: str) -> Admission:
    """This needs no more of the log than its revocations, so that it serves for a damaged room too."""
    revocations = select(events.c.body).where(events.c.room == room, events.c.type == LinkRevoked.__name__)
    ended = set()
    for body in connection.scalars(revocations):
        with suppress(ValueError):
            ended.add(decode(LinkRevoked, body).link)
    links = dict(connection.execute(select(tokens.c.digest, tokens.c.link).where(tokens.c.room == room)).all())
    current = select(rooms.c.invitation).where(rooms.c.id == room).scalar_subquery()
    return Admission(
        next((digest for digest, link in links.items() if link == HOST.id), None),
        frozenset(digest for digest, link in links.items() if link in ended),
        connection.scalar(select(secrets.c.secret).where(secrets.c.room == room, secrets.c.digest == current)),
    )


def remembered(connection: Connection, keys: Collection[str]) -> dict[str, Remembered]:
    rows = connection.execute(_ANSWERS, {"keys": list(keys)}).all() if keys else ()
    return {key: Remembered(fingerprint, body) for key, fingerprint, body in rows}


def forget_answers(connection: Connection, now: Milliseconds) -> bool:
    """Drop some expired answers; few enough not to hold up play. True if there may be more."""
    expired = select(answers.c.key).where(answers.c.expires_at < now).limit(_FORGET_AT_ONCE)
    return connection.execute(delete(answers).where(answers.c.key.in_(expired))).rowcount == _FORGET_AT_ONCE
