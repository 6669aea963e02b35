"""Requests to a room, in the form that the dispatcher queues. There is a builder for each kind of message."""

from dataclasses import dataclass, field
from typing import NamedTuple

from croupier.game import commands as c
from croupier.game.draw import digest
from croupier.game.room import Link, Milliseconds
from croupier.server import tokens
from croupier.server.protocol.incoming import Envelope, NewGuest, NewRoom
from croupier.server.protocol.outgoing import Answer
from croupier.store.log import Stored


@dataclass(slots=True)
class Order:
    """A command, with what the server needs to carry it out at most once.

    `key` is its idempotency key, and `fingerprint` detects a key that is reused with other contents. `token` will open
    any link that it issues, and `card_key` seals any cards. After `expires_at` it is refused, unless already accepted.
    """

    command: c.Command
    key: str
    fingerprint: str
    token: str | None = field(default=None, repr=False)
    card_key: str = field(default="", repr=False)
    expires_at: Milliseconds | None = None


class RoomRequest(NamedTuple):
    """What somebody asks of a room.

    `bearer` is the digest of the sender's token, if they have one. A request with no order only reads the room.
    """

    room: str
    bearer: str | None = None
    order: Order | None = None

    @property
    def opens_room(self) -> bool:
        return self.order is not None and isinstance(self.order.command, c.OpenRoom)


class Reply(NamedTuple):
    """The outcome of an accepted request: the room after its transaction, the sender's link, and the answer."""

    stored: Stored
    link: Link
    answer: Answer


def look(room: str, token: str) -> RoomRequest:
    return RoomRequest(room, digest(token))


def command(room: str, token: str, bearer: str, envelope: Envelope) -> RoomRequest:
    wanted = envelope.command()
    issued = tokens.derive(token, f"link {envelope.id}") if isinstance(wanted, c.IssueLink) else None
    card_key = tokens.card_key(token) if isinstance(wanted, c.ByHost) else ""
    key = digest(f"{bearer} {envelope.id}")
    order = Order(wanted, key, envelope.fingerprint(), issued, card_key, envelope.expires_at)
    return RoomRequest(room, bearer, order)


def opening(body: NewRoom, house: str) -> RoomRequest:
    secret = body.id or tokens.new_secret()
    token = tokens.derive(secret, "host")
    wanted = c.OpenRoom(house=house, pace=body.pace, invite=body.invite, board=body.board)
    return RoomRequest(tokens.room_id(secret), None, Order(wanted, digest(token), body.fingerprint(), token))


def joining(room: str, body: NewGuest) -> RoomRequest:
    token = tokens.derive(body.id or tokens.new_secret(), f"guest {room}")
    wanted = c.Join(name=body.name, invite=body.invite, card=body.card)
    return RoomRequest(room, None, Order(wanted, digest(token), body.fingerprint(), token))
