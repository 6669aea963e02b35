"""A room that is held in memory, and the sending of its changes to the sockets that watch it."""

import asyncio

from croupier.game.room import Milliseconds
from croupier.rules.refusal import Refusal
from croupier.server.protocol import views
from croupier.server.protocol.refusals import link_ended
from croupier.server.rooms.frames import Frames
from croupier.server.rooms.outbox import Outbox
from croupier.server.rooms.seat_feed import SeatFeed, is_large
from croupier.store.log import Stored


class Channel:
    """A room in memory, with an outbox for each of its WebSockets.

    A socket is on the full feed, unless it is a guest's, has asked for the seat feed, and the room is large.
    `present` holds the guests who are connected. `timer` is set by the dispatcher, for the next deadline.
    """

    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.outboxes: set[Outbox] = set()
        self.present: frozenset[str] = frozenset()
        self.timer: asyncio.TimerHandle | None = None
        self._full_feed: set[Outbox] = set()
        self._seat_feed: SeatFeed | None = None

    def admit(self, outbox: Outbox, now: Milliseconds) -> None:
        """Send a socket the room's view, and its changes from now on."""
        self.outboxes.add(outbox)
        self._count_present()
        if not self._try_seat_feed(outbox, now):
            outbox.send_view(views.room_view(self.stored, outbox.link, now))
            self._full_feed.add(outbox)

    def release(self, outbox: Outbox) -> None:
        self.outboxes.remove(outbox)
        self._count_present()
        if outbox in self._full_feed:
            self._full_feed.remove(outbox)
        elif self._seat_feed and outbox.link.guest:
            self._seat_feed.remove(outbox, outbox.link.guest)

    def show(self, stored: Stored, now: Milliseconds) -> None:
        """Move on to a later state of the room, and send the change."""
        before, self.stored = self.stored, stored
        if not self.outboxes or before.end == stored.end:
            return
        if stored.lineage is not before.lineage:
            # The room was restored from a backup. No change leads to that state, so every client must reconnect.
            self.dismiss()
            self._seat_feed = None
            self._full_feed = set(self.outboxes)
            return
        if stored.room.links is not before.room.links:
            for outbox in self.outboxes:
                if outbox.link.id not in stored.room.links:
                    outbox.end(link_ended(stored.room, outbox.link.id))
        frames = Frames(before, stored, now)
        if self._seat_feed:
            self._seat_feed.show(frames)
        elif is_large(stored.room) and not is_large(before.room):
            self._full_feed = {outbox for outbox in self._full_feed if not self._try_seat_feed(outbox, now)}
        for outbox in self._full_feed:
            if guest := outbox.link.guest:
                outbox.send(frames.for_guest(guest))
            else:
                outbox.send(frames.for_host if outbox.link.role == "host" else frames.for_staff)

    def dismiss(self, reason: Refusal | None = None) -> None:
        for outbox in self.outboxes:
            outbox.end(reason)

    def _try_seat_feed(self, outbox: Outbox, now: Milliseconds) -> bool:
        """Put a socket on the seat feed if it belongs there, and say whether it does."""
        if outbox.feed != "seat" or outbox.link.guest is None or not is_large(self.stored.room):
            return False
        # A feed with no sockets is not shown changes, so it is out of date.
        self._seat_feed = self._seat_feed or SeatFeed(self.stored)
        self._seat_feed.add(outbox, outbox.link.guest, now)
        return True

    def _count_present(self) -> None:
        self.present = frozenset(outbox.link.guest for outbox in self.outboxes if outbox.link.guest)
