"""A decision in the making: the events so far, and the room as they would leave it."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from croupier.game.commands import ForGuest
from croupier.game.events import Entry, Event, VersionRaised
from croupier.game.evolve import evolve
from croupier.game.refusals import Unknown
from croupier.game.room import GameTable, Guest, Link, Milliseconds, Room
from croupier.game.vault import Vault
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.text import quoted


class Moment(NamedTuple):
    """All that a decision needs from outside the room.

    `present` holds the guests who are connected to this server. If it is `one_of_several`, other guests may be
    connected elsewhere. Before `awake_since` the server was not there to answer anybody. `card_key` is the secret from
    which the sender's cards are made.
    """

    now: Milliseconds
    vault: Vault
    houses: Mapping[str, HouseRules]
    present: Set[str] = frozenset()
    awake_since: Milliseconds = 0
    one_of_several: bool = False
    card_key: str = ""


def table_of(room: Room, key: str) -> GameTable:
    if key not in room.tables:
        raise Unknown("unknown_table", table=quoted(key))
    return room.tables[key]


class Draft:
    """The events that a command has caused so far. `rooms` holds the room after each of the `entries`."""

    def __init__(self, room: Room, sender: Link, moment: Moment) -> None:
        self.room, self.sender, self.moment = room, sender, moment
        self.entries: list[Entry] = []
        self.rooms: list[Room] = []

    def emit(self, event: Event) -> None:
        if event.record_version > self.room.version and not isinstance(event, VersionRaised):
            self.emit(VersionRaised(to=event.record_version))
        entry = Entry(self.moment.now, event)
        self.entries.append(entry)
        self.room = evolve(self.room, entry)
        self.rooms.append(self.room)

    def after(self, seconds: float) -> Milliseconds:
        return self.moment.now + round(seconds * 1000)

    def table(self, key: str, round_number: int | None = None) -> GameTable:
        """A table, which must be in the given round if one is named."""
        table = table_of(self.room, key)
        if round_number not in (None, table.round):
            raise Refusal("wrong_round", named=round_number or 0, round=table.round)
        return table

    def layouts(self, table: GameTable) -> list[GameTable]:
        """The tables on a table's wheel as they are now, oldest first."""
        return self.room.layouts(table)

    def guest(self, key: str) -> Guest:
        guest = self.room.guests.get(key)
        if guest is None or guest.removed:
            raise Unknown("unknown_guest", guest=quoted(key))
        return guest

    def player(self, command: ForGuest) -> Guest:
        """The guest whose chips a command moves."""
        return self.guest(command.guest or self.sender.guest or "")
