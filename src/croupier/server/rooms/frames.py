"""One change of a room, as JSON for each kind of client.

A change may go to a thousand sockets, so each part of it is serialised at most once, and frames are joined from those.
"""

from collections.abc import Iterable
from functools import cached_property

from pydantic_core import to_json

from croupier.game.room import Milliseconds
from croupier.server.protocol import views
from croupier.server.protocol.games import game_view
from croupier.store.log import Stored


class Frames:
    """The step from one state of a room to a later one.

    `guests` are those who changed, `payouts` are the new ones by guest, and `common` is all the rest of the change.
    `public` holds what everybody sees of each of the `guests`.
    """

    def __init__(self, before: Stored, after: Stored, now: Milliseconds) -> None:
        self.before, self.after = before, after
        self.guests = {guest.id: guest for guest in views.changed_guests(before.room, after.room)}
        self.common = views.common_change(before, after, list(self.guests.values()), now)
        self.payouts: dict[str, list[str]] = {}
        for payout in views.new_payouts(before.room, after.room):
            self.payouts.setdefault(payout["guest"], []).append(as_json(payout))
        self.public = {key: as_json(views.guest_view(after.room, guest)) for key, guest in self.guests.items()}
        self._particulars = {key: as_json(views.particulars(guest))[1:-1] for key, guest in self.guests.items()}

    @cached_property
    def for_staff(self) -> str:
        """The staff see every guest in full."""
        payouts = (payout for own in self.payouts.values() for payout in own)
        return self._frame(map(self.in_full, self.guests), payouts)

    @cached_property
    def for_host(self) -> str:
        """The staff's frame, but with the places that have not been revealed."""
        room = self.after.room
        if room.game is None or "game" not in self.common:
            return self.for_staff
        start = as_json({**self.common, "game": game_view(room, room.game, for_host=True)})[:-1]
        return start + self.for_staff.removeprefix(self._start)

    def for_guest(self, guest: str) -> str:
        """The frame of a guest on the full feed, who sees only their own particulars and payouts."""
        if guest in self.payouts:
            own = {guest: self.in_full(guest)} if guest in self.guests else {}
            return self._frame((self.public | own).values(), self.payouts[guest])
        if guest not in self.guests:
            return self._for_bystander
        # This is the frame that follows a bet. It is a bystander's, with the particulars added to the guest's entry.
        frame, end = self._for_bystander, self._entry_ends[guest]
        return f"{frame[:end]},{self._particulars[guest]}{frame[end:]}"

    def in_full(self, guest: str) -> str:
        """What a guest who changed sees of themselves."""
        return f"{self.public[guest][:-1]},{self._particulars[guest]}}}"

    @cached_property
    def _start(self) -> str:
        return as_json(self.common)[:-1]

    @cached_property
    def _entry_ends(self) -> dict[str, int]:
        """The place of the closing brace of each guest's entry in the bystander's frame."""
        ends, start = {}, len(self._start) + len(',"guests":[')
        for guest, entry in self.public.items():
            ends[guest] = start + len(entry) - 1
            start += len(entry) + len(",")
        return ends

    @cached_property
    def _for_bystander(self) -> str:
        return self._frame(self.public.values(), ())

    def _frame(self, guests: Iterable[str], payouts: Iterable[str]) -> str:
        return f"{self._start}{list_member('guests', guests)}{list_member('payouts', payouts)}}}"


def as_json(value: object) -> str:
    return to_json(value).decode()


def list_member(key: str, entries: Iterable[str]) -> str:
    """A member to append to a JSON object, whose value is a list of serialised entries. An empty list is left out."""
    joined = ",".join(entries)
    return f',"{key}":[{joined}]' if joined else ""
