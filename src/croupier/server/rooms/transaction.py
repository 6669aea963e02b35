"""Carrying out a group of requests in one transaction: lock, catch up, decide, write."""

import logging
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
        replies = [transaction.reply(request) for request in group]
        database.backend.announce(connection, transaction.batch.write(connection))
    return transaction.batch.rooms, replies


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
        self._ticked: set[str] = set()
        rooms = {}
        for room, end in ends.items():
            try:
                rooms[room] = log.read_room(connection, room, end, in_hand.known.get(room))
            except Refusal as refusal:
                self._unreadable[room] = refusal
        self.batch = Batch(rooms, self._now)

    def reply(self, request: RoomRequest) -> Reply | Refusal:
        try:
            stored = self._room(request)
            link = stored.room.links.get(self._grants[request.bearer].link) if request.bearer else _NOBODY
            if link is None:
                raise link_ended(stored.room, self._grants[request.bearer or ""].link)
            answer = self._answer(stored, link, request.order) if request.order else Answer(seq=stored.seq)
            return Reply(self.batch.rooms[request.room], link, answer)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        except Exception:
            logger.exception("A request to room %s failed", request.room)
            return fault()

    def _admitted(self, request: RoomRequest) -> bool:
        if request.bearer is None:
            return True
        return request.bearer in self._grants and self._grants[request.bearer].room == request.room

    def _room(self, request: RoomRequest) -> Stored:
        """The room, after acting on its overdue countdowns."""
        if not self._admitted(request):
            raise unauthorised()
        if request.room in self._unreadable:
            raise self._unreadable[request.room]
        stored = self.batch.rooms.get(request.room)
        if stored is None:
            if not request.opens_room:
                raise unauthorised() if request.bearer else no_such_room(request.room)
            if self._rooms_held + self.batch.rooms_opened >= (limit := self._setup.limits.rooms):
                raise Refusal("too_many_rooms", limit=limit)
            return Stored(Room(request.room))
        if request.room not in self._ticked:
            self._ticked.add(request.room)
            if stored.lacks_seed:
                stored, _ = self._decide(stored, HOST, c.Restore())
            stored, _ = self._decide(stored, _NOBODY, c.Tick())
        return stored

    def _answer(self, stored: Stored, link: Link, order: Order) -> Answer:
        if not (first := self._answers.get(order.key)):
            if order.expires_at is not None and self._now > order.expires_at:
                raise Refusal("expired", now=self._now)
            answer = self._accept(stored, link, order)
        elif first.fingerprint == order.fingerprint:
            answer = from_json(first.answer)
        else:
            raise Conflict("id_reused")
        if order.token:
            answer["token"] = order.token
        return answer

    def _accept(self, stored: Stored, link: Link, order: Order) -> Answer:
        assert not (stored.seq and isinstance(order.command, c.OpenRoom)), "two secrets gave one room id"
        stored, entries = self._decide(stored, link, order.command, order.card_key)
        answer, room = Answer(seq=stored.seq), stored.room.id
        for entry in entries:
            match entry.event:
                case e.Staked(slip=str(slip)):
                    answer["slip"] = slip
                case e.GuestJoined(guest=guest):
                    answer["guest"] = guest
                case e.TableOpened(table=table):
                    answer["table"] = table
                case e.LinkIssued(link=issued) if order.token:
                    answer["link"] = issued.id
                    if issued.guest and isinstance(order.command, c.Join):
                        answer["guest"] = issued.guest
                    self.batch.grant(digest(order.token), access.Grant(room, issued.id))
        self._answers[order.key] = access.Remembered(order.fingerprint, to_json(answer).decode())
        # A command that granted a token is never forgotten, since that token can be granted only once.
        until = None if order.token else self._now + _REMEMBERED_FOR
        self.batch.remember(order.key, room, self._answers[order.key], until)
        return answer

    def _decide(
        self, stored: Stored, link: Link, command: c.Command, card_key: str = ""
    ) -> tuple[Stored, list[e.Entry]]:
        vault = Vault(stored.secrets, self._setup.new_seed, tokens.new_secret)
        present = self._in_hand.present.get(stored.room.id, frozenset())
        moment = Moment(
            self._now, vault, self._setup.houses, present, self._in_hand.awake_since, self._shared, card_key
        )
        draft = decide(stored.room, command, link, moment)
        if draft.entries:
            stored = self.batch.append(stored, draft.entries, draft.rooms, vault)
        return stored, draft.entries
