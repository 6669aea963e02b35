"""Reading a room from its log: from the start, from a snapshot, or from a state already in hand."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, select

from croupier.game.draw import digest
from croupier.game.events import Entry
from croupier.game.evolve import evolve
from croupier.game.room import Room
from croupier.record.chain import START
from croupier.record.writing import next_head
from croupier.store import schema
from croupier.store.codec import SNAPSHOT_VERSION, checksum, decode, decode_event
from croupier.store.failures import unreadable

_PAGE = 1000

_ENDS = (
    select(schema.rooms.c.id, schema.rooms.c.seq, schema.rooms.c.head)
    .where(schema.rooms.c.id.in_(bindparam("rooms", expanding=True)))
    .order_by(schema.rooms.c.id)
)
_LOCKED_ENDS = _ENDS.with_for_update()
_EVENTS = (
    select(*schema.events.c["seq", "at", "type", "version", "body", "checksum"])
    .where(schema.events.c.room == bindparam("room"))
    .where(schema.events.c.seq > bindparam("after"), schema.events.c.seq <= bindparam("until"))
    .order_by(schema.events.c.seq)
)
_SECRETS = select(schema.secrets.c.secret).where(schema.secrets.c.room == bindparam("room"))


class End(NamedTuple):
    """Where a log ends: the place of its last event, and the head of its record there."""

    seq: int
    head: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A room saved every so many events, so that opening it need not replay the whole log."""

    room: Room
    head: str


@dataclass(frozen=True, slots=True)
class Stored:
    """A room as of one place in its log, with the head of its record there and its unrevealed secrets.

    `lineage` identifies one unbroken history of the room. A restore starts a new one, so clients must reload.
    """

    room: Room
    seq: int = 0
    head: str = START
    secrets: Mapping[str, str] = field(default_factory=dict)
    snapshot_seq: int = 0
    lineage: object = field(default_factory=object, compare=False)

    @property
    def end(self) -> End:
        return End(self.seq, self.head)

    @property
    def lacks_seed(self) -> bool:
        """Whether a seed is missing, which means that a backup is being served without having been restored."""
        return any(sealed not in self.secrets for sealed in self.room.sealed)

    @property
    def invite(self) -> str | None:
        sealed = self.room.settings.invitation
        return self.secrets[sealed] if sealed else None


def ends(connection: Connection, rooms: Collection[str], *, lock: bool = False) -> dict[str, End]:
    """Where each room's log ends. Rooms are locked in sorted order, so that two servers never deadlock."""
    found = connection.execute(_LOCKED_ENDS if lock else _ENDS, {"rooms": list(rooms)})
    return {room: End(seq, head) for room, seq, head in found}


def read_room(
    connection: Connection, room: str, end: End, known: Stored | None = None, *, from_the_start: bool = False
) -> Stored:
    """The room at the `end` of its log.

    Events are replayed from the `known` state, or else from the snapshot, or else from the first event, until one of
    those leads to the stored head of the record. `from_the_start` skips the first two, which would hide earlier damage.
    """
    if known and known.end == end:
        return known
    for start in [Stored(Room(room))] if from_the_start else _starting_points(connection, room, known):
        state, seq, head = start.room, start.seq, start.head
        try:
            for page in pages(connection, room, seq, end.seq):
                for entry in page:
                    state, head = evolve(state, entry), next_head(head, entry)
                seq += len(page)
        except (LookupError, AssertionError):
            continue  # The log has been restored from a backup, and this is a state of the earlier lineage.
        if (seq, head) == end:
            return replace(start, room=state, seq=seq, head=head, secrets=_secrets(connection, state))
    raise unreadable(room, "its log does not lead to the head of its record")


def pages(connection: Connection, room: str, after: int, until: int) -> Iterator[list[Entry]]:
    while page := read_page(connection, room, after, until):
        after += len(page)
        yield page


def _starting_points(connection: Connection, room: str, known: Stored | None) -> Iterator[Stored]:
    if known:
        yield known
    columns = schema.snapshots.c
    row = connection.execute(select(*columns).where(columns.room == room, columns.version == SNAPSHOT_VERSION)).first()
    try:
        if row and row.checksum == checksum(row.body):
            snapshot: Snapshot = decode(Snapshot, row.body)
            yield Stored(snapshot.room, row.seq, snapshot.head, snapshot_seq=row.seq)
    except ValidationError:
        pass  # The room can be read from its first event instead.
    yield Stored(Room(room))


def read_page(connection: Connection, room: str, after: int, until: int) -> list[Entry]:
    """The next events after the place `after`, up to a thousand of them."""
    until = min(until, after + _PAGE)
    if after >= until:
        return []
    page: list[Entry] = []
    rows = connection.execute(_EVENTS, {"room": room, "after": after, "until": until}).all()
    for seq, at, name, version, body, stored_checksum in rows:
        if seq != after + len(page) + 1:
            break
        if stored_checksum != checksum(body):
            raise unreadable(room, f"event {seq} is damaged")
        try:
            page.append(Entry(at, decode_event(name, version, body)))
        except ValueError:
            raise unreadable(room, f"event {seq} is from a later version of Croupier") from None
    if after + len(page) < until:
        raise unreadable(room, f"event {after + len(page) + 1} is missing")
    return page


def _secrets(connection: Connection, room: Room) -> dict[str, str]:
    found = {digest(secret): secret for secret in connection.scalars(_SECRETS, {"room": room.id})}
    if found.keys() - set(room.sealed) or room.settings.invitation not in (None, *found):
        raise unreadable(room.id, "a seed or its invitation is missing or damaged")
    return found
