"""Carrying out a group of requests in one transaction: lock, catch up, decide, write.

The group is taken a room at a time. If twenty guests of one room have bet, all twenty bets are decided, and then their
events are added to the batch together. The processor runs such short loops much faster than one long path for each bet.
"""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.draw import digest
from croupier.game.room import HOST, Link, Milliseconds, Room
from croupier.game.vault import Vault
from croupier.rules.refusal import Refusal
from croupier.server import tokens
from croupier.server.protocol.outgoing import Answer
from croupier.server.protocol.refusals import Conflict, fault, link_ended, unauthorised
from croupier.server.rooms.requests import Order, Reply, RoomRequest
from croupier.server.setup import Setup
from croupier.store import access, log
from croupier.store.batch import Batch
from croupier.store.database import Database
from croupier.store.log import Stored
from croupier.store.rooms import WHEN_CROWDED, count_rooms, delete_untouched, no_such_room

_REMEMBERED_FOR = 25 * 60 * 60 * 1000
# The sender of ticks, and of the requests that come without a token.
_NOBODY = Link("", "television")

logger = logging.getLogger("croupier")


class InHand(NamedTuple):
    """What the server holds in memory: the rooms that it has read, the guests connected to each, and its uptime."""

    known: Mapping[str, Stored]
    present: Mapping[str, Set[str]]
    awake_since: Milliseconds


def carry_out(
    database: Database, setup: Setup, group: Sequence[RoomRequest], in_hand: InHand
) -> tuple[Mapping[str, Stored], list[Reply | Refusal]]:
    """Carry out the requests and commit. Return the rooms' new states, and a reply or a refusal for each request."""
    with database.writing() as connection:
        if any(request.opens_room for request in group):
            database.backend.take_turn(connection)
        transaction = _Transaction(connection, setup, group, in_hand)
        replies: dict[int, Reply | Refusal] = {}
        for room, places in _by_room(group).items():
            replies.update(zip(places, transaction.replies(room, [group[nth] for nth in places]), strict=True))
        database.backend.announce(connection, transaction.batch.write(connection))
    return transaction.batch.rooms, [replies[nth] for nth in range(len(group))]


def _by_room(group: Sequence[RoomRequest]) -> dict[str, list[int]]:
    """The places in the group of each room's requests.

    Those that only read come last. They are shown the room after all its commands, so their links must still hold then.
    """
    places: dict[str, list[int]] = defaultdict(list)
    for nth in sorted(range(len(group)), key=lambda nth: group[nth].order is None):
        places[group[nth].room].append(nth)
    return places


class _Changes:
    """What has been decided for one room, and is not in the batch yet.

    `rooms` holds the room after each of the `entries`. `accepted` holds the orders with their answers, by their keys.
    """

    def __init__(self, before: Stored, moment: Moment) -> None:
        self.before, self.moment = before, moment
        self.room, self.seq = before.room, before.seq
        self.entries: list[e.Entry] = []
        self.rooms: list[Room] = []
        self.accepted: dict[str, tuple[Order, Answer]] = {}

    def decide(self, link: Link, command: c.Command, card_key: str = "") -> list[e.Entry]:
        draft = decide(self.room, command, link, self.moment._replace(card_key=card_key) if card_key else self.moment)
        self.room, self.seq = draft.room, self.seq + len(draft.entries)
        self.entries += draft.entries
        self.rooms += draft.rooms
        return draft.entries

    def accept(self, link: Link, order: Order) -> Answer:
        assert not (self.seq and isinstance(order.command, c.OpenRoom)), "two secrets gave one room id"
        entries = self.decide(link, order.command, order.card_key)
        answer: Answer = {"seq": self.seq}
        for entry in entries:
            match entry.event:
                case e.Staked() as staked if staked.slip is not None:
                    answer["slip"] = staked.slip
                case e.GuestJoined(guest=guest):
                    answer["guest"] = guest
                case e.TableOpened(table=table):
                    answer["table"] = table
                case e.LinkIssued(link=issued) if order.token:
                    answer["link"] = issued.id
                    if issued.guest and isinstance(order.command, c.Join):
                        answer["guest"] = issued.guest
        self.accepted[order.key] = order, answer
        return answer


class _Transaction:
    """The work of one database transaction.

    It does all of its reading at the start. A database failure then fails the whole group, and is never mistaken for
    the refusal of a single request.
    """

    def __init__(self, connection: Connection, setup: Setup, group: Sequence[RoomRequest], in_hand: InHand) -> None:
        self._setup, self._in_hand = setup, in_hand
        self._shared = connection.dialect.name == "postgresql"
        self._grants = access.grants(connection, {request.bearer for request in group if request.bearer})
        ends = log.ends(connection, {request.room for request in group if self._admitted(request)}, lock=True)
        # The answers and the time are read after locking, since another server may have had the rooms until now.
        self._answers = access.remembered(connection, [request.order.key for request in group if request.order])
        self._now = setup.clock()
        self._rooms_held = count_rooms(connection) if any(request.opens_room for request in group) else 0
        if self._rooms_held >= setup.limits.rooms:
            self._rooms_held -= delete_untouched(connection, self._now - WHEN_CROWDED, set(ends))
        self._unreadable: dict[str, Refusal] = {}
        rooms = {}
        for room, end in ends.items():
            try:
                rooms[room] = log.read_room(connection, room, end, in_hand.known.get(room))
            except Refusal as refusal:
                self._unreadable[room] = refusal
        self.batch = Batch(rooms, self._now)

    def replies(self, room: str, requests: Sequence[RoomRequest]) -> list[Reply | Refusal]:
        """Carry out one room's requests. After a bug they are taken again singly, so that only its own one fails."""
        try:
            return self._together(room, requests)
        except Exception:
            if len(requests) > 1:
                return [reply for request in requests for reply in self.replies(room, [request])]
            logger.exception("A request to room %s failed", room)
            return [fault()]

    def _together(self, room: str, requests: Sequence[RoomRequest]) -> list[Reply | Refusal]:
        changes = self._ticked(room)
        outcomes = [self._outcome(changes, request) for request in requests]
        stored = self._add_to_batch(changes)
        return [each if isinstance(each, Refusal) else Reply(stored, *each) for each in outcomes]

    def _ticked(self, room: str) -> _Changes:
        """Begin a room's changes by acting on its overdue countdowns."""
        setup, in_hand = self._setup, self._in_hand
        stored = self.batch.rooms.get(room) or Stored(Room(room))
        vault = Vault(stored.secrets, setup.new_seed, tokens.new_secret)
        present = in_hand.present.get(room, frozenset())
        changes = _Changes(stored, Moment(self._now, vault, setup.houses, present, in_hand.awake_since, self._shared))
        if stored.lacks_seed:
            changes.decide(HOST, c.Restore())
        if stored.seq:
            changes.decide(_NOBODY, c.Tick())
        return changes

    def _outcome(self, changes: _Changes, request: RoomRequest) -> tuple[Link, Answer] | Refusal:
        try:
            link = self._sender(changes, request)
            return link, self._answer(changes, link, request.order) if request.order else Answer(seq=changes.seq)
        except Refusal as refusal:
            return refusal.with_traceback(None)

    def _admitted(self, request: RoomRequest) -> bool:
        if request.bearer is None:
            return True
        return request.bearer in self._grants and self._grants[request.bearer].room == request.room

    def _sender(self, changes: _Changes, request: RoomRequest) -> Link:
        """The link by which a request came, if it leads to a room that exists or may be opened."""
        if not self._admitted(request):
            raise unauthorised()
        if request.room in self._unreadable:
            raise self._unreadable[request.room]
        if not changes.seq:
            if not request.opens_room:
                raise unauthorised() if request.bearer else no_such_room(request.room)
            if self._rooms_held + self.batch.rooms_opened >= (limit := self._setup.limits.rooms):
                raise Refusal("too_many_rooms", limit=limit)
        if request.bearer is None:
            return _NOBODY
        link = self._grants[request.bearer].link
        if link not in changes.room.links:
            raise link_ended(changes.room, link)
        return changes.room.links[link]

    def _answer(self, changes: _Changes, link: Link, order: Order) -> Answer:
        """Carry out an order, or repeat its first answer. A token is added to a copy, since it is never stored."""
        if order.key in changes.accepted:
            earlier, answer = changes.accepted[order.key]
            fingerprint = earlier.fingerprint
        elif order.key in self._answers:
            fingerprint, answer = self._answers[order.key].fingerprint, from_json(self._answers[order.key].answer)
        elif order.expires_at is not None and self._now > order.expires_at:
            raise Refusal("expired", now=self._now)
        else:
            fingerprint, answer = order.fingerprint, changes.accept(link, order)
        if fingerprint != order.fingerprint:
            raise Conflict("id_reused")
        return {**answer, "token": order.token} if order.token else answer

    def _add_to_batch(self, changes: _Changes) -> Stored:
        stored, room = changes.before, changes.room.id
        remembered = [
            access.Remembered(order.fingerprint, to_json(answer).decode())
            for order, answer in changes.accepted.values()
        ]
        if changes.entries:
            stored = self.batch.append(stored, changes.entries, changes.rooms, changes.moment.vault)
        for (order, answer), command in zip(changes.accepted.values(), remembered, strict=True):
            self._answers[order.key] = command
            # A command that granted a token is never forgotten, since that token can be granted only once.
            self.batch.remember(order.key, room, command, None if order.token else self._now + _REMEMBERED_FOR)
            if order.token and "link" in answer:
                self.batch.grant(digest(order.token), access.Grant(room, answer["link"]))
        return stored
