"""A room that is in memory, and those who are watching it."""

import asyncio
from dataclasses import dataclass, field

from pydantic_core import to_json

from croupier.game.room import Milliseconds
from croupier.rules.refusal import Refusal
from croupier.server import views
from croupier.server.refusals import unauthorised
from croupier.server.watcher import Watcher
from croupier.store.log import Stored


@dataclass(slots=True)
class Audience:
    """`present` holds the guests among the watchers. `timer` is the floor's, for whatever the room next needs."""

    stored: Stored
    watchers: set[Watcher] = field(default_factory=set)
    present: frozenset[str] = frozenset()
    timer: asyncio.TimerHandle | None = None

    def admit(self, watcher: Watcher, now: Milliseconds) -> None:
        watcher.send(to_json(views.room_view(self.stored, watcher.link, now)).decode())
        self.watchers.add(watcher)
        self._count_present()

    def release(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._count_present()

    def show(self, stored: Stored, now: Milliseconds) -> None:
        """Move on to a later state of the room, and send everyone the change, which is serialised once."""
        before, self.stored = self.stored, stored
        if not self.watchers or before.end == stored.end:
            return
        if stored.seq <= before.seq:
            # The room was restored from a backup. No change leads back there, so everyone must come in again.
            self.dismiss()
            return
        frame = to_json(views.change(before, stored, now)).decode()
        for watcher in self.watchers:
            if watcher.link.id in stored.room.links:
                watcher.send(frame)
            else:
                watcher.end(unauthorised())

    def dismiss(self, reason: Refusal | None = None) -> None:
        for watcher in self.watchers:
            watcher.end(reason)

    def _count_present(self) -> None:
        self.present = frozenset(watcher.link.guest for watcher in self.watchers if watcher.link.guest)
