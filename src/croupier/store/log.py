"""Reading a room from its log: from the start, from a snapshot, or from a state already in hand."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, select

from croupier.game.events import Entry
from croupier.game.evolve import evolve
from croupier.game.room import Room
from croupier.record.writing import START, next_head
from croupier.store import schema
from croupier.store.codec import SNAPSHOT_VERSION, decode, decode_event
from croupier.store.database import Database, StoreFailure

_PAGE = 1000

_HEADS = (
    select(schema.rooms.c.id, schema.rooms.c.seq, schema.rooms.c.head)
    .where(schema.rooms.c.id.in_(bindparam("rooms", expanding=True)))
    .order_by(schema.rooms.c.id)
)
_LOCKED_HEADS = _HEADS.with_for_update()


@dataclass(frozen=True, slots=True)
class Snapshot:
    room: Room
    head: str


@dataclass(frozen=True, slots=True)
class Stored:
    """A room as of one place in its log, with the head of its record there and its unrevealed secrets."""

    room: Room
    seq: int = 0
    head: str = START
    secrets: Mapping[str, str] = field(default_factory=dict)
    snapshot_seq: int = 0


def heads(connection: Connection, rooms: Collection[str], *, lock: bool = False) -> dict[str, tuple[int, str]]:
    """Where each room's log ends. Rooms are locked in sorted order, so that two servers never deadlock."""
    found = connection.execute(_LOCKED_HEADS if lock else _HEADS, {"rooms": list(rooms)})
    return {room: (seq, head) for room, seq, head in found}


def read_room(connection: Connection, room: str, end: tuple[int, str], known: Stored | None = None) -> Stored:
    """The room at the `end` of its log. Each starting point is tried until one leads to the head that is stored."""
    if known and (known.seq, known.head) == end:
        return known
    for start in _starting_points(connection, room, known):
        state, seq, head = start.room, start.seq, start.head
        while page := _page(connection, room, seq, end[0]):
            for entry in page:
                state, head = evolve(state, entry), next_head(head, entry)
            seq += len(page)
        if (seq, head) == end:
            sealed = select(schema.secrets.c.digest, schema.secrets.c.secret).where(schema.secrets.c.room == room)
            return replace(start, room=state, seq=seq, head=head, secrets=dict(connection.execute(sealed).all()))
    raise _damaged(room, "its log does not lead to the head of its record")


def entries(database: Database, room: str, until: int) -> Iterator[Entry]:
    """The log from its start. No transaction is held between pages, so a slow reader holds nothing up."""
    seq = 0
    while seq < until:
        with database.reading() as connection:
            page = _page(connection, room, seq, until)
        if not page:
            raise _damaged(room, f"its log stops at event {seq}")
        seq += len(page)
        yield from page


def _starting_points(connection: Connection, room: str, known: Stored | None) -> Iterator[Stored]:
    if known:
        yield known
    columns = schema.snapshots.c
    row = connection.execute(
        select(columns.seq, columns.body).where(columns.room == room, columns.version == SNAPSHOT_VERSION)
    ).first()
    try:
        if row:
            snapshot: Snapshot = decode(Snapshot, row.body)
            yield Stored(snapshot.room, row.seq, snapshot.head, snapshot_seq=row.seq)
    except ValidationError:
        pass  # A snapshot is only a short cut.
    yield Stored(Room(room))


def _page(connection: Connection, room: str, after: int, until: int) -> list[Entry]:
    if after >= until:
        return []
    columns = schema.events.c
    rows = connection.execute(
        select(columns.seq, columns.at, columns.type, columns.version, columns.body)
        .where(columns.room == room, columns.seq > after, columns.seq <= until)
        .order_by(columns.seq)
        .limit(_PAGE)
    ).all()
    page = []
    for expected, (seq, at, name, version, body) in enumerate(rows, after + 1):
        if seq != expected:
            raise _damaged(room, f"event {expected} is missing")
        try:
            page.append(Entry(at, decode_event(name, version, body)))
        except ValidationError:
            raise _damaged(room, f"event {seq} is damaged") from None
        except ValueError as error:
            raise _damaged(room, str(error)) from None
    return page


def _damaged(room: str, cause: str) -> StoreFailure:
    return StoreFailure("room_unreadable", "Room {room} cannot be read: {cause}.", room=room, cause=cause)
