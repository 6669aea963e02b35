"""What can be asked of a room, in the one form that its queue takes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from croupier.game import commands as c
from croupier.game.draw import digest
from croupier.game.room import Link
from croupier.server import tokens
from croupier.server.protocol.incoming import Envelope, NewGuest, NewRoom
from croupier.server.protocol.outgoing import Answer
from croupier.store.log import Stored


@dataclass(frozen=True, slots=True)
class Order:
    """A command, with what makes it safe to send twice. `token` is for a link that it issues.

    `card_key` is for the cards that it makes.
    """

    command: c.Command
    key: str
    fingerprint: str
    token: str | None = field(default=None, repr=False)
    card_key: str = field(default="", repr=False)


class RoomRequest(NamedTuple):
    """What somebody asks of a room.

    `bearer` is a token's digest, unless the sender comes without one. With no order, a request only looks.
    """

    room: str
    bearer: str | None = None
    order: Order | None = None

    @property
    def opens_room(self) -> bool:
        return self.order is not None and isinstance(self.order.command, c.OpenRoom)


class Reply(NamedTuple):
    stored: Stored
    link: Link
    answer: Answer


def look(room: str, token: str) -> RoomRequest:
    return RoomRequest(room, digest(token))


def command(room: str, token: str, bearer: str, envelope: Envelope) -> RoomRequest:
    wanted = envelope.command()
    issued = tokens.derive(token, f"link {envelope.id}") if isinstance(wanted, c.IssueLink) else None
    card_key = tokens.card_key(token) if isinstance(wanted, c.ByHost) else ""
    order = Order(wanted, digest(f"{bearer} {envelope.id}"), envelope.fingerprint(), issued, card_key)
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
