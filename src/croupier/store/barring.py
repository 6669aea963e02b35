"""Who and what has been shut out of a room. A restore takes a room back in time, but must let none of them in again.

A room's log says which links were revoked, which guests were removed, and which invitations and cards were replaced.
Replacing or deleting the room discards that log, so `keep_barred` first copies those facts to the table `barred`, which
nothing deletes. They are stored as digests, which name nobody and open nothing.

For example, a dealer's link is issued on Tuesday and revoked on Thursday. Restoring Monday's backup leaves a log that
has never heard of the link, but `barred` has. Restoring Wednesday's backup afterwards revokes the link again.
"""

from collections.abc import Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from croupier.game import events as e
from croupier.game.draw import digest
from croupier.game.room import HOST, Milliseconds
from croupier.store.codec import decode_event
from croupier.store.schema import barred, events, rooms, secrets, tokens
from croupier.store.summary import CHANGED

# This stands among the digests for as long as the door is locked.
LOCKED_DOOR = "locked door"

_CONCERNED = (
    *(e.LinkIssued, e.LinkRevoked, e.Invited, e.RoomSet, e.GuestJoined, e.GuestsListed, e.GuestRemoved),
    *(e.CardRenewed, e.TeamCarded, e.TeamRenamed, e.TeamRemoved),
)


class Entrance(NamedTuple):
    """The ways into a room, as one database knows them. It is empty if the database knows nothing of the room.

    `barred` holds the digests of tokens, invitations, cards and guests, and `guests` gives each guest's own digest.
    """

    barred: frozenset[str]
    guests: dict[str, str]
    links: dict[str, str]
    invitation: str | None
    active_at: Milliseconds

    @property
    def host(self) -> str | None:
        return next((token for token, link in self.links.items() if link == HOST.id), None)


def entrance_to(connection: Connection, room: str) -> Entrance:
    """This reads only the events that concern it, and skips any that are damaged, so it works for a damaged room."""
    links = dict(connection.execute(select(tokens.c.digest, tokens.c.link).where(tokens.c.room == room)).all())
    found = set(connection.scalars(select(barred.c.digest).where(barred.c.room == room)))
    revoked, guests, seats = set(), {}, {}
    # The current invitation, each guest's card and each team's card. One that is replaced is barred.
    current: dict[tuple[str, str], str] = {}

    def replace(holder: tuple[str, str], new: str | None) -> None:
        if old := current.pop(holder, None):
            found.add(old)
        if new:
            current[holder] = new

    for at, event in _concerned(connection, room):
        match event:
            case e.LinkIssued(link=issued) if issued.guest:
                seats[issued.id] = issued.guest
            case e.LinkRevoked(link=link):
                revoked.add(link)
                # Whoever held the link may have the card too, and could claim the seat again with it.
                replace(("guest", seats.get(link, "")), None)
            case e.Invited(invitation=invitation):
                replace(("room", ""), invitation)
            case e.RoomSet(locked=locked):
                (found.add if locked else found.discard)(LOCKED_DOOR)
            case e.GuestJoined(guest=guest, name=name):
                guests[guest] = _guest_digest(guest, name, at)
            case e.GuestsListed(guests=listed):
                guests |= {each.guest: _guest_digest(each.guest, each.name, at) for each in listed}
                current |= {("guest", each.guest): each.card.digest for each in listed}
            case e.GuestRemoved(guest=guest) if guest in guests:
                found.add(guests[guest])
                replace(("guest", guest), None)
            case e.CardRenewed(guest=guest, card=card):
                replace(("guest", guest), card.digest)
            case e.TeamCarded(team=team, card=card):
                replace(("team", team), card.digest)
            case e.TeamRenamed(team=team, name=name):
                replace(("team", name), current.pop(("team", team), None))
            case e.TeamRemoved(team=team):
                replace(("team", team), None)
    found |= {token for token, link in links.items() if link in revoked}
    row = connection.execute(select(rooms.c.invitation, rooms.c.active_at).where(rooms.c.id == room)).first()
    sealed, active_at = row or (None, 0)
    invitation = connection.scalar(select(secrets.c.secret).where(secrets.c.room == room, secrets.c.digest == sealed))
    return Entrance(frozenset(found), guests, links, invitation, active_at)


def keep_barred(connection: Connection, room: str, digests: Set[str]) -> None:
    connection.execute(delete(barred).where(barred.c.room == room))
    if digests:
        connection.execute(insert(barred), [{"room": room, "digest": each} for each in digests])


def set_host_token(connection: Connection, room: str, token: str | None) -> None:
    """Make the token with this digest the host's only one."""
    connection.execute(delete(tokens).where(tokens.c.room == room, tokens.c.link == HOST.id))
    if token:
        connection.execute(insert(tokens).values(digest=token, room=room, link=HOST.id))


def replace_host_token(connection: Connection, room: str, token: str) -> None:
    """Give the host a new token, and bar the old one. The log has no event for this."""
    old = select(tokens.c.room, tokens.c.digest).where(tokens.c.room == room, tokens.c.link == HOST.id)
    connection.execute(insert(barred).from_select(["room", "digest"], old))
    set_host_token(connection, room, token)
    connection.execute(update(rooms).where(rooms.c.id == room).values(use=CHANGED))


def _guest_digest(guest: str, name: str, joined_at: Milliseconds) -> str:
    """After a restore, somebody else may be given the same id. So a guest is known by their arrival too."""
    return digest(f"{guest} {joined_at} {name}")


def _concerned(connection: Connection, room: str) -> Iterator[e.Entry]:
    kinds = events.c.type.in_([kind.__name__ for kind in _CONCERNED])
    query = select(*events.c["at", "type", "version", "body"]).where(events.c.room == room, kinds)
    for at, name, version, body in connection.execute(query.order_by(events.c.seq)).all():
        with suppress(ValueError):
            yield e.Entry(at, decode_event(name, version, body))
