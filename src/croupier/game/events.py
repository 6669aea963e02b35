"""Everything that can happen in a room.

Events record outcomes, not requests, so an old log never depends on today's rules or randomness. They are stored
under their class and field names. A released event can only gain fields, with defaults that keep its old meaning and
its old lines in the record.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, dataclass_transform

from croupier.game.books import Posting
from croupier.game.commands import Countdown, NoSpinReason, Pace, Prize, Reaction
from croupier.game.draw import Draw, LuckyDraw
from croupier.game.room import (
    Card,
    Link,
    Lot,
    Marker,
    Milliseconds,
    PayoutLine,
    Place,
    RestingCall,
    Role,
    Schedule,
    TeamPlace,
)
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents
from croupier.rules.settlement import rules_version
from croupier.rules.wheel import Pocket

# `returned` is the dealer handing stakes back: on leaving, new limits, a correction or a restore.
Action: TypeAlias = Literal["bet", "take_back", "move", "undo", "clear", "double", "rebet", "returned"]


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened."""

    postings: tuple[Posting, ...] = ()

    @property
    def record_version(self) -> int:
        """The first version of the record that can tell of it."""
        return 1

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Entry(NamedTuple):
    """An event, and when it happened."""

    at: Milliseconds
    event: Event


class RoomOpened(Event):
    room: str
    opening_purse: Cents


class VersionRaised(Event):
    record_version = 2
    to: int


class Restored(Event):
    record_version = 2


class AddressSet(Event):
    address: str


class RoomSet(Event):
    name: str
    opening_purse: Cents
    locked: bool


class Invited(Event):
    invitation: str


class LinkIssued(Event):
    link: Link


class LinkRevoked(Event):
    link: str


class EveningEnded(Event):
    pass


class LinesSet(Event):
    lines: tuple[str, ...]


class PracticeSet(Event):
    practice: bool


class SystemsSet(Event):
    """Whether guests may follow a betting system during a game."""

    allowed: bool


class LanguageSet(Event):
    """The language that the host has switched the televisions to."""

    language: str


class LogoSet(Event):
    image: str | None


class Announced(Event):
    text: str


class AllToppedUp(Event):
    amount: Cents


class PrizesNamed(Event):
    record_version = 3
    prizes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ListedGuest:
    guest: str
    name: str
    label: str
    team: str | None
    extra: Cents
    card: Card


class GuestsListed(Event):
    """Guests were added from a list. Its postings give each the `purse` and their extra chips."""

    record_version = 3
    purse: Cents
    guests: tuple[ListedGuest, ...]


class TeamEvent(Event):
    record_version = 3
    team: str


class TeamCarded(TeamEvent):
    """A team has a new card. Its first card is what makes a team."""

    card: Card


class TeamRenamed(TeamEvent):
    name: str


class TeamRemoved(TeamEvent):
    pass


class GameEvent(Event):
    record_version = 2


class GameStarted(GameEvent):
    """Its postings leave each of its `guests` with the `purse`, and with any `extras` that they keep."""

    number: int
    prize: Prize
    chips_per_ticket: Cents
    commitment: str
    purse: Cents
    guests: tuple[str, ...]
    rules: int = 1
    left_out: tuple[str, ...] = ()
    extras: Mapping[str, Cents] = field(default_factory=dict)

    @property
    def record_version(self) -> int:  # type: ignore[override]
        return 2 if self.rules == 1 else 3


class Scheduled(GameEvent):
    schedule: Schedule
    extended: bool = False


class GameEnded(GameEvent):
    pass


class RaffleResealed(GameEvent):
    """The raffle has a fresh seed, since the old one may have been seen."""

    commitment: str


class StandingsFixed(GameEvent):
    """The standings are final. The record is not given the `seed` and the `places` until `RaffleDrawn`."""

    record_version = 3
    seed: str
    places: tuple[Place, ...]
    teams: tuple[TeamPlace, ...]


class RaffleDrawn(GameEvent):
    """The seed and the places are public. In logs of Croupier 2.0, this is also what made them final."""

    seed: str
    version: int
    places: tuple[Place, ...]


class Revealed(GameEvent):
    place: int


class PrizePassed(GameEvent):
    """The winner of the prize for `place` was not there. It goes `to` another guest, if one is left."""

    record_version = 3
    guest: str
    place: int
    to: str | None


class GuestEvent(Event):
    guest: str


class GuestJoined(GuestEvent):
    name: str
    label: str


class Renamed(GuestEvent):
    record_version = 2
    name: str
    label: str


class GuestRemoved(GuestEvent):
    """Up to Croupier 2.0, a removal was not `recorded`, and did not affect standings that were final."""

    recorded: bool = False

    @property
    def record_version(self) -> int:
        return 3 if self.recorded else 1


class Enrolled(GuestEvent):
    """Staff seated this guest, who therefore needs no admission."""

    record_version = 3


class Admitted(GuestEvent):
    """A guest enters the running game. Its postings leave them with the `purse` and their `extra` chips."""

    record_version = 3
    purse: Cents
    extra: Cents


class ExtraGiven(GuestEvent):
    record_version = 3
    amount: Cents


class TeamSet(GuestEvent):
    record_version = 3
    team: str | None


class CardRenewed(GuestEvent):
    card: Card


class ToppedUp(GuestEvent):
    amount: Cents
    opening: bool = False


class Adjusted(GuestEvent):
    amount: Cents
    reason: str


class Counted(GuestEvent):
    record_version = 2
    amount: Cents


class AskedForChips(GuestEvent):
    pass


class Declined(GuestEvent):
    pass


class Reacted(GuestEvent):
    reaction: Reaction


class Called(GuestEvent):
    """All the guest's call bets that now rest on a racetrack."""

    calls: tuple[RestingCall, ...]


class Seated(GuestEvent):
    table: str


class Left(GuestEvent):
    table: str


class ChipsBought(GuestEvent):
    marker: Marker
    count: int


class CashedIn(GuestEvent):
    table: str


class CarriedOff(GuestEvent):
    table: str
    lot: Lot


class Redeemed(GuestEvent):
    amount: Cents
    proof: bool


class Owed(GuestEvent):
    """A correction took back more than the purse held."""

    amount: Cents


class Collected(GuestEvent):
    amount: Cents


class Forgiven(GuestEvent):
    """The bank made good a debt that nothing was left to pay. Below zero, a correction let the bank have that back."""

    record_version = 2
    amount: Cents


class TableEvent(Event):
    table: str


class TableOpened(TableEvent):
    name: str
    house: HouseRules
    pace: Pace
    countdowns: Mapping[Countdown, int]

    @property
    def record_version(self) -> int:
        # Each version of the rules came with the version of the record that has the same number.
        return rules_version(self.house)


class TableSet(TableEvent):
    name: str
    house: HouseRules
    countdowns: Mapping[Countdown, int]


class TableClosed(TableEvent):
    """The table is gone, and the `guests` who were at it have left."""

    guests: tuple[str, ...] = ()
    replaced: bool = False


class MadeBoard(TableEvent):
    pass


class WheelShared(TableEvent):
    """A table that has just opened is a further layout on the wheel of another."""

    record_version = 3
    wheel_of: str


class CountdownSet(TableEvent):
    deadline: Milliseconds | None


class RoundEvent(TableEvent):
    round: int


class RoundOpened(RoundEvent):
    commitment: str | None


class Redrawn(RoundEvent):
    """The open round has a fresh seed, since its number may have been seen."""

    record_version = 2
    commitment: str


class Staked(RoundEvent):
    """A guest's stakes changed. `slip` is a bet as the dealer repeats it."""

    guest: str
    by: Role
    action: Action
    slip: str | None = None


class Readied(RoundEvent):
    guest: str
    quick: bool


class Unreadied(RoundEvent):
    guest: str


class Launched(RoundEvent):
    deadline: Milliseconds | None


class Recalled(RoundEvent):
    """A ball that was launched is taken back, before anything has been drawn."""


class Closed(RoundEvent):
    draw: Draw | None
    quick: bool
    deadline: Milliseconds | None


class LuckyDrawn(RoundEvent):
    """It follows `Closed` at once, at a table whose house has lucky numbers."""

    record_version = 3
    lucky: LuckyDraw


class LuckyResealed(RoundEvent):
    """The open round of a live table has a fresh seed, since its lucky numbers may have been seen."""

    record_version = 3
    commitment: str


class Reopened(RoundEvent):
    record_version = 2


class Voided(RoundEvent):
    reason: NoSpinReason


class ChoosingBegan(RoundEvent):
    pass


class PayingEvent(RoundEvent):
    """Its postings belong to one revision of one round's settlement."""

    revision: int


class Settled(PayingEvent):
    pocket: Pocket
    lines: tuple[PayoutLine, ...]
    rules_version: int
    deadline: Milliseconds


class Chosen(PayingEvent):
    """A guest's answer after a zero. `by` is nobody when time ran out or the guest left."""

    guest: str
    by: Role | None
    lines: tuple[PayoutLine, ...]


class Surrendered(PayingEvent):
    guest: str
    lines: tuple[PayoutLine, ...]


class Corrected(PayingEvent):
    """The round's stakes are put back as they lay, and what it paid is taken back. `Settled` follows at once."""

    wrong: Pocket
    pocket: Pocket


class MadeGood(PayingEvent):
    """Found only in logs of version 1: a debt was taken from the rack, and its `shortfall` from the bank."""

    guest: str
    shortfall: Cents
