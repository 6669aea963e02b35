"""The rooms in use: one queue of requests, committed in groups, and only then answered and broadcast."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

from pydantic_core import to_json

from croupier.rules.refusal import Refusal
from croupier.server import views
from croupier.server.clerk import carry_out
from croupier.server.refusals import TooFast, fault, status_of, unauthorised
from croupier.server.requests import Reply, Request
from croupier.server.setup import Setup
from croupier.server.watcher import Watcher
from croupier.store.access import forget_answers
from croupier.store.database import Database, StoreFailure
from croupier.store.log import Stored

OnReply: TypeAlias = Callable[[Reply | Refusal], None]

_LARGEST_GROUP = 200
_IDLE_SECONDS = 20.0
_RETRY_SECONDS = 1.0
_TIDY_SECONDS = 60.0

logger = logging.getLogger("croupier")


@dataclass(slots=True)
class _LiveRoom:
    stored: Stored
    watchers: set[Watcher] = field(default_factory=set)
    present: frozenset[str] = frozenset()
    timer: asyncio.TimerHandle | None = None


class Floor:
    def __init__(self, database: Database, setup: Setup) -> None:
        self.database, self.setup = database, setup
        self._rooms: dict[str, _LiveRoom] = {}
        self._waiting: deque[tuple[Request, OnReply]] = deque()
        self._wake = asyncio.Event()
        self._writer = ThreadPoolExecutor(1, "croupier-store")
        self._trouble: str | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._serve()), asyncio.create_task(self._tidy())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._writer.shutdown()

    def submit(self, request: Request, on_reply: OnReply) -> None:
        """`on_reply` is called just after the broadcast of whatever the request's group changed."""
        if len(self._waiting) >= self.setup.limits.waiting_requests:
            on_reply(TooFast("server_busy", "The server is too busy. Try again in a moment."))
        else:
            self._waiting.append((request, on_reply))
            self._wake.set()

    async def ask(self, request: Request) -> Reply:
        future: asyncio.Future[Reply | Refusal] = asyncio.get_running_loop().create_future()
        self.submit(request, lambda reply: None if future.done() else future.set_result(reply))
        reply = await future
        if isinstance(reply, Refusal):
            raise reply
        return reply

    def watch(self, room: str, watcher: Watcher) -> None:
        """Send a room's view now, and its changes from then on. Call this from an `on_reply` for that room."""
        live = self._rooms[room]
        if sum(other.link == watcher.link for other in live.watchers) >= (
            limit := self.setup.limits.connections_per_link
        ):
            watcher.end(TooFast("too_many_tabs", "One link can be open in at most {limit} places.", limit=limit))
            return
        watcher.send(to_json(views.room_view(live.stored, watcher.link, self.setup.clock())).decode())
        live.watchers.add(watcher)
        self._count_present(live)
        # A timed table that was resting may now have somebody to deal to.
        self.nudge(room)

    def unwatch(self, room: str, watcher: Watcher) -> None:
        if live := self._rooms.get(room):
            live.watchers.discard(watcher)
            self._count_present(live)
            self._set_timer(room)

    def nudge(self, room: str) -> None:
        """Catch up with the store and the clock. This is never refused for lack of space, lest a table stall."""
        if room in self._rooms:
            self._waiting.append((Request(room), lambda reply: self._nudged(room, reply)))
            self._wake.set()

    def _nudged(self, room: str, reply: Reply | Refusal) -> None:
        if (
            isinstance(reply, Refusal)
            and (live := self._rooms.get(room))
            and (status_of(reply) < 500 or not live.watchers)
        ):
            for watcher in live.watchers:
                watcher.end(unauthorised())
            self._drop(room)

    async def _serve(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._waiting:
                group = [self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_GROUP))]
                rooms, replies = await self._commit([request for request, _ in group])
                try:
                    self._publish(group, rooms, replies)
                except Exception:
                    logger.exception("A broadcast failed")

    async def _commit(self, group: list[Request]) -> tuple[Mapping[str, Stored], list[Reply | Refusal]]:
        # After a failed or doubtful commit these are simply behind, and the next group catches them up from the log.
        live = {request.room: self._rooms[request.room] for request in group if request.room in self._rooms}
        known = {key: room.stored for key, room in live.items()}
        present = {key: room.present for key, room in live.items()}
        try:
            done = await asyncio.get_running_loop().run_in_executor(
                self._writer, carry_out, self.database, self.setup, group, known, present
            )
        except StoreFailure as failure:
            if self._trouble != str(failure):
                logger.error("%s", failure)
            self._trouble = str(failure)
            return {}, [failure] * len(group)
        except Exception:
            logger.exception("A group of requests failed")
            return {}, [fault()] * len(group)
        self._trouble = None
        return done

    def _publish(
        self, group: list[tuple[Request, OnReply]], rooms: Mapping[str, Stored], replies: list[Reply | Refusal]
    ) -> None:
        for key, stored in rooms.items():
            live = self._rooms.setdefault(key, _LiveRoom(stored))
            before, live.stored = live.stored, stored
            if live.watchers and before.seq != stored.seq:
                self._broadcast(live, before)
            self._set_timer(key)
        for (request, on_reply), reply in zip(group, replies, strict=True):
            on_reply(reply)
            if isinstance(reply, Refusal) and status_of(reply) >= 500:
                self._set_timer(request.room, _RETRY_SECONDS)

    def _broadcast(self, live: _LiveRoom, before: Stored) -> None:
        links = live.stored.room.links
        frame = to_json(views.change(before, live.stored, self.setup.clock())).decode()
        for watcher in live.watchers:
            if watcher.link.id in links:
                watcher.send(frame)
            else:
                watcher.end(unauthorised())

    def _count_present(self, live: _LiveRoom) -> None:
        live.present = frozenset(watcher.link.guest for watcher in live.watchers if watcher.link.guest)

    def _set_timer(self, room: str, seconds: float | None = None) -> None:
        """Wake for the room's next deadline; or, with none and nobody watching, let go of the room after a while."""
        live = self._rooms.get(room)
        if live is None:
            return
        if live.timer:
            live.timer.cancel()
        if seconds is None and (deadline := live.stored.room.deadline) is not None:
            seconds = max(deadline - self.setup.clock(), 0) / 1000 + 0.001
        loop = asyncio.get_running_loop()
        if seconds is not None:
            live.timer = loop.call_later(seconds, self.nudge, room)
        elif not live.watchers:
            live.timer = loop.call_later(_IDLE_SECONDS, self._drop, room)

    def _drop(self, room: str) -> None:
        if timer := self._rooms.pop(room).timer:
            timer.cancel()

    async def _tidy(self) -> None:
        def forget() -> bool:
            try:
                with self.database.writing() as connection:
                    return forget_answers(connection, self.setup.clock())
            except StoreFailure:
                return False  # Play reports it, and the next tidying does the work.

        while True:
            more = await asyncio.get_running_loop().run_in_executor(self._writer, forget)
            await asyncio.sleep(0.2 if more else _TIDY_SECONDS)
