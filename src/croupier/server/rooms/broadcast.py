"""A room that is in memory, and those who are watching it."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic_core import to_json

from croupier.game.room import Milliseconds
from croupier.rules.refusal import Refusal
from croupier.server.protocol import views
from croupier.server.protocol.games import game_view
from croupier.server.protocol.refusals import link_ended
from croupier.server.rooms.outbox import Outbox
from croupier.store.log import Stored


@dataclass(slots=True)
class Channel:
    """A room in memory, with an outbox for each of its WebSockets.

    `present` holds the guests among them. `timer` is the dispatcher's, for whatever the room next needs.
    """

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
        """Move on to a later state of the room, and send everyone the change."""
        before, self.stored = self.stored, stored
        if not self.outboxes or before.end == stored.end:
            return
        if stored.lineage is not before.lineage:
            # The room was restored from a backup. No change leads back there, so everyone must come in again.
            self.dismiss()
            return
        frames = _Frames(before, stored, now)
        for outbox in self.outboxes:
            if outbox.link.id in stored.room.links:
                outbox.send(frames.for_host() if outbox.link.role == "host" else frames.seen_by(outbox.link.guest))
            else:
                outbox.end(link_ended(stored.room, outbox.link.id))

    def dismiss(self, reason: Refusal | None = None) -> None:
        for outbox in self.outboxes:
            outbox.end(reason)

    def _count_present(self) -> None:
        self.present = frozenset(outbox.link.guest for outbox in self.outboxes if outbox.link.guest)


class _Frames:
    """One change as each visitor is sent it. Every part is serialised once, and frames are joined from those."""

    def __init__(self, before: Stored, after: Stored, now: Milliseconds) -> None:
        self._guests = {guest.id: guest for guest in views.changed_guests(before.room, after.room)}
        self._room, self._common = after.room, views.common_change(before, after, list(self._guests.values()), now)
        self._start = _json(self._common)[:-1]
        self._public = {key: _json(views.guest_view(after.room, guest)) for key, guest in self._guests.items()}
        self._whole: dict[str, str] = {}
        self._payouts: dict[str, list[str]] = {}
        for payout in views.new_payouts(before.room, after.room):
            self._payouts.setdefault(payout["guest"], []).append(_json(payout))
        self._made: dict[str | None, str] = {}

    def for_host(self) -> str:
        """The staff's frame, but with the places that have not been revealed."""
        frame, game = self.seen_by(None), self._room.game
        if game is None or "game" not in self._common:
            return frame
        start = _json({**self._common, "game": game_view(self._room, game, for_host=True)})[:-1]
        return start + frame.removeprefix(self._start)

    def seen_by(self, guest: str | None) -> str:
        """For a guest, or else for the staff, who see every guest in full."""
        if guest is not None and guest not in self._guests and guest not in self._payouts:
            guest = ""
        if guest not in self._made:
            if guest is None:
                guests: Iterable[str] = map(self._in_full, self._guests)
                payouts = [payout for own in self._payouts.values() for payout in own]
            else:
                own = {guest: self._in_full(guest)} if guest in self._guests else {}
                guests, payouts = (self._public | own).values(), self._payouts.get(guest, [])
            self._made[guest] = f"{self._start}{_member('guests', guests)}{_member('payouts', payouts)}}}"
        return self._made[guest]

    def _in_full(self, guest: str) -> str:
        if guest not in self._whole:
            self._whole[guest] = f"{self._public[guest][:-1]},{_json(views.particulars(self._guests[guest]))[1:]}"
        return self._whole[guest]


def _json(value: object) -> str:
    return to_json(value).decode()


def _member(key: str, entries: Iterable[str]) -> str:
    joined = ",".join(entries)
    return f',"{key}":[{joined}]' if joined else ""
