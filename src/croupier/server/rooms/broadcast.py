"""A room that is in memory, and those who are watching it."""

import asyncio
from dataclasses import dataclass, field

from pydantic_core import to_json

from croupier.game.room import Milliseconds
from croupier.rules.refusal import Refusal
from croupier.server.protocol import views
from croupier.server.protocol.refusals import unauthorised
from croupier.server.rooms.outbox import Outbox
from croupier.store.log import Stored


@dataclass(slots=True)
class Channel:
    """`present` holds the guests among the outboxes. `timer` is the dispatcher's, for whatever the room next needs."""

    stored: Stored
    outboxes: set[Outbox] = field(default_factory=set)
    present: frozenset[str] = frozenset()
    timer: asyncio.TimerHandle | None = None

    def admit(self, outbox: Outbox, now: Milliseconds) -> None:
        outbox.send(to_json(views.room_view(self.stored, outbox.link, now)).decode())
        self.outboxes.add(outbox)
        self._count_present()

    def release(self, outbox: Outbox) -> None:
        self.outboxes.discard(outbox)
        self._count_present()

    def show(self, stored: Stored, now: Milliseconds) -> None:
        """Move on to a later state of the room, and send everyone the change, which is serialised once."""
        before, self.stored = self.stored, stored
        if not self.outboxes or before.end == stored.end:
            return
        if stored.seq <= before.seq:
            # The room was restored from a backup. No change leads back there, so everyone must come in again.
            self.dismiss()
            return
        frame = to_json(views.change(before, stored, now)).decode()
        for outbox in self.outboxes:
            if outbox.link.id in stored.room.links:
                outbox.send(frame)
            else:
                outbox.end(unauthorised())

    def dismiss(self, reason: Refusal | None = None) -> None:
        for outbox in self.outboxes:
            outbox.end(reason)

    def _count_present(self) -> None:
        self.present = frozenset(outbox.link.guest for outbox in self.outboxes if outbox.link.guest)
