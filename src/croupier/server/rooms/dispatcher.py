"""The queue through which every request to a room passes. It works by group commit.

While one transaction is being written, new requests wait. The next transaction takes all of them, so that fifty bets
cost one sync of the disk. Only after the commit are the changes broadcast and the requests answered, so a client never
sees anything that a crash could lose.
"""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeAlias, TypeVar

from croupier.rules.refusal import Refusal
from croupier.server.limits import Rate, Throttle
from croupier.server.protocol.refusals import TooFast, fault, unauthorised
from croupier.server.protocol.statuses import status_of
from croupier.server.rooms.broadcast import Channel
from croupier.server.rooms.outbox import Outbox
from croupier.server.rooms.requests import Reply, RoomRequest
from croupier.server.rooms.transaction import InHand, carry_out
from croupier.server.rooms.uptime import Uptime
from croupier.server.setup import Setup
from croupier.store.database import Database
from croupier.store.failures import StoreFailure
from croupier.store.log import Stored

OnReply: TypeAlias = Callable[[Reply | Refusal], None]
Done = TypeVar("Done")

IDLE_SECONDS = 20.0
LARGEST_GROUP = 200
_RETRY_SECONDS = 1.0
# A failure that lasts is logged once a minute.
_COMPLAINTS = Rate(1 / 60, 1)

logger = logging.getLogger("croupier")


class Dispatcher:
    """The queue of requests, the thread that commits them, and the `rooms` that are held in memory."""

    def __init__(self, database: Database, setup: Setup) -> None:
        self.database, self.setup = database, setup
        self.rooms: dict[str, Channel] = {}
        self._waiting: deque[tuple[RoomRequest, OnReply]] = deque()
        self._nudged: set[str] = set()
        self._wake = asyncio.Event()
        self._writer = ThreadPoolExecutor(1, "croupier-store")
        self._complaints = Throttle(_COMPLAINTS)
        self._uptime = Uptime(setup.clock)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._serve())
        try:
            yield
        finally:
            task.cancel()
            self._writer.shutdown()

    def submit(self, request: RoomRequest, on_reply: OnReply) -> None:
        """Queue a request for the next transaction.

        `on_reply` is called just after the broadcast of whatever the request's group changed.
        """
        if len(self._waiting) >= self.setup.limits.waiting_requests:
            on_reply(TooFast("server_busy"))
        else:
            self._waiting.append((request, on_reply))
            self._wake.set()

    async def ask(self, request: RoomRequest) -> Reply:
        future: asyncio.Future[Reply | Refusal] = asyncio.get_running_loop().create_future()
        self.submit(request, lambda reply: None if future.done() else future.set_result(reply))
        reply = await future
        if isinstance(reply, Refusal):
            raise reply
        return reply

    async def between_groups(self, work: Callable[[], Done]) -> Done:
        """Run work on the thread that writes to the store."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, work)

    def watch(self, room: str, outbox: Outbox) -> None:
        """Send a room's view now, and its changes from then on. Call this from an `on_reply` for that room."""
        channel, limit = self.rooms[room], self.setup.limits.connections_per_link
        if sum(other.link == outbox.link for other in channel.outboxes) >= limit:
            outbox.end(TooFast("too_many_tabs", limit=limit))
            return
        channel.admit(outbox, self.setup.clock())
        self._set_timer(room)
        # A timed table stops while nobody is connected, and may now have to start its countdown.
        self.nudge(room)

    def unwatch(self, room: str, outbox: Outbox) -> None:
        if (channel := self.rooms.get(room)) and outbox in channel.outboxes:
            channel.release(outbox)
            self._set_timer(room)

    def nudge(self, room: str) -> None:
        """Have a room read new events and act on overdue countdowns. This is queued even when the queue is full."""
        if room not in self._nudged:
            self._nudged.add(room)
            self._waiting.append((RoomRequest(room), partial(self._caught_up, room)))
            self._wake.set()

    def check_clock(self) -> None:
        """Nudge every room if the machine has slept or its clock was set, since their timers are then wrong."""
        if self._uptime.was_interrupted():
            for room in self.rooms:
                self.nudge(room)

    def _caught_up(self, room: str, reply: Reply | Refusal) -> None:
        channel = self.rooms.get(room)
        if channel and isinstance(reply, Refusal) and (status_of(reply) < 500 or not channel.outboxes):
            channel.dismiss(unauthorised())
            self._drop(room)

    async def _serve(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._waiting:
                await self._serve_group()

    async def _serve_group(self) -> None:
        self.check_clock()
        group = [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST_GROUP))]
        # This group may miss whatever happens to these rooms from now on, so they can be nudged again.
        self._nudged.difference_update(request.room for request, _ in group)
        rooms, replies = await self._commit([request for request, _ in group])
        for key, stored in rooms.items():
            _safely(self._show, key, stored)
        for (request, on_reply), reply in zip(group, replies, strict=True):
            _safely(on_reply, reply)
            if isinstance(reply, Refusal) and status_of(reply) >= 500:
                self._set_timer(request.room, _RETRY_SECONDS)
            if isinstance(reply, StoreFailure):
                self._complain(reply)

    async def _commit(self, group: list[RoomRequest]) -> tuple[Mapping[str, Stored], list[Reply | Refusal]]:
        # If a commit seemed to fail but went through, these states are out of date. The transaction reads the rest.
        held = {request.room: self.rooms[request.room] for request in group if request.room in self.rooms}
        known = {key: channel.stored for key, channel in held.items()}
        present = {key: channel.present for key, channel in held.items()}
        try:
            return await self.between_groups(
                partial(carry_out, self.database, self.setup, group, InHand(known, present, self._uptime.since))
            )
        except StoreFailure as failure:
            self._uptime.start_again()
            return {}, [failure] * len(group)
        except Exception:
            logger.exception("A group of requests failed")
            return {}, [fault()] * len(group)

    def _complain(self, failure: StoreFailure) -> None:
        with suppress(TooFast):
            self._complaints.check(str(failure))
            logger.error("%s", failure.in_full)

    def _show(self, room: str, stored: Stored) -> None:
        if room not in self.rooms:
            self.rooms[room] = Channel(stored)
        self.rooms[room].show(stored, self.setup.clock())
        self._set_timer(room)

    def _set_timer(self, room: str, seconds: float | None = None) -> None:
        """Set a timer for the room's next deadline. A room with no deadline and no sockets is dropped from memory."""
        channel = self.rooms.get(room)
        if channel is None:
            return
        if channel.timer:
            channel.timer.cancel()
        if seconds is None and (deadline := channel.stored.room.deadline) is not None:
            seconds = max(deadline - self.setup.clock(), 0) / 1000 + 0.001
        loop = asyncio.get_running_loop()
        if seconds is not None:
            channel.timer = loop.call_later(seconds, self.nudge, room)
        elif not channel.outboxes:
            channel.timer = loop.call_later(IDLE_SECONDS, self._drop, room)

    def _drop(self, room: str) -> None:
        if timer := self.rooms.pop(room).timer:
            timer.cancel()


def _safely(step: Callable[..., None], *arguments: object) -> None:
    """Log any exception, so that a bug in serving one room or client does not leave the others unanswered."""
    try:
        step(*arguments)
    except Exception:
        logger.exception("A broadcast or an answer failed")
