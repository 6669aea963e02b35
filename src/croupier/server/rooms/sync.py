"""Polling the database for changes that this server did not make: those of other servers and of the command line."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial

from croupier.server.protocol.refusals import unauthorised
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.store.access import forget_answers, grants
from croupier.store.failures import StoreFailure
from croupier.store.log import End, ends
from croupier.store.rooms import UNTOUCHED_FOR, delete_untouched, overdue_rooms

ROUND_SECONDS = 1.0
TIDY_SECONDS = 60.0
# A countdown that is overdue by this much is assumed to have no server looking after it.
_GRACE_MILLISECONDS = 1000
# A damaged room stays overdue for ever, so it is retried only this often.
_ADOPT_AGAIN_SECONDS = 15.0


class Sync:
    """Background tasks that keep the rooms in memory current, take over abandoned countdowns, and prune old data."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._adopted: dict[str, float] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._go_round()), asyncio.create_task(self._tidy())]
        loop = asyncio.get_running_loop()
        try:
            with self._dispatcher.database.backend.hearing(lambda room: loop.call_soon_threadsafe(self._hinted, room)):
                yield
        finally:
            for task in tasks:
                task.cancel()

    def _hinted(self, room: str) -> None:
        if (channel := self._dispatcher.rooms.get(room)) and channel.outboxes:
            self._dispatcher.nudge(room)

    async def _go_round(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            self._dispatcher.check_clock()
            # The dispatcher logs database failures when a request meets them. The next poll tries again.
            with suppress(StoreFailure):
                await self._check_watched()
                await self._adopt_overdue()

    async def _check_watched(self) -> None:
        """Compare each watched room with the database.

        PostgreSQL's notifications can be lost, and none is sent for a deletion, a restore or a new host's link.
        """
        dispatcher = self._dispatcher
        watched = {room: channel for room, channel in dispatcher.rooms.items() if channel.outboxes}
        hosts = [each for channel in watched.values() for each in channel.outboxes if each.link.role == "host"]
        if not watched:
            return
        now_at, standing = await dispatcher.between_groups(
            partial(self._look, watched, {host.bearer for host in hosts})
        )
        for room, channel in watched.items():
            if now_at.get(room) != channel.stored.end:
                dispatcher.nudge(room)
        for host in hosts:
            if host.bearer not in standing:
                host.end(unauthorised())

    def _look(self, rooms: Collection[str], bearers: set[str]) -> tuple[dict[str, End], Collection[str]]:
        with self._dispatcher.database.reading() as connection:
            return ends(connection, rooms), grants(connection, bearers)

    async def _adopt_overdue(self) -> None:
        """Carry on the countdowns of a server that died, or of this one before it was restarted."""
        dispatcher, now = self._dispatcher, time.monotonic()

        def overdue() -> list[str]:
            with dispatcher.database.reading() as connection:
                return overdue_rooms(connection, dispatcher.setup.clock() - _GRACE_MILLISECONDS)

        tried, self._adopted = self._adopted, {}
        for room in await dispatcher.between_groups(overdue):
            if room in tried and now - tried[room] < _ADOPT_AGAIN_SECONDS:
                self._adopted[room] = tried[room]
            else:
                self._adopted[room] = now
                dispatcher.nudge(room)

    async def _tidy(self) -> None:
        def forget(in_use: set[str]) -> bool:
            now = self._dispatcher.setup.clock()
            with suppress(StoreFailure), self._dispatcher.database.writing() as connection:
                return forget_answers(connection, now) or delete_untouched(connection, now - UNTOUCHED_FOR, in_use) > 0
            return False

        while True:
            more = await self._dispatcher.between_groups(partial(forget, set(self._dispatcher.rooms)))
            await asyncio.sleep(0.2 if more else TIDY_SECONDS)
