"""A room as it is now. Its history is in the log.

Everything here is immutable. The classes that every bet copies are named tuples, which are several times quicker to
copy than frozen dataclasses.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from croupier.game.books import BANK, DEBT, IN_PLAY, Account, Balances, Posting, Zone
from croupier.game.commands import ColourName, Countdown, NoSpinReason, Pace, Prize, Reaction
from croupier.game.draw import Draw, LuckyDraw
from croupier.rules.house import Chips, HouseRules
from croupier.rules.money import Cents
from croupier.rules.settlement import Fate
from croupier.rules.wheel import Pocket

Phase: TypeAlias = Literal["betting", "spinning", "closed", "result", "choosing"]
Role: TypeAlias = Literal["host", "dealer", "cashier", "television", "guest"]
NoticeKind: TypeAlias = Literal[
    "oral_bet",
    "stakes_returned",
    "surrender",
    "top_up",
    "adjustment",
    "carried_off",
    "redeemed",
    "owed",
    "collected",
    "shortfall",
    "recovered",
    "no_spin",
    "reopened",
    "correction",
    "limits",
    "table_closed",
    "table_replaced",
    "restored",
    "redrawn",
    "renamed",
    "new_phone",
    "removed",
    "ended",
    "game_started",
    "extended",
    "game_over",
    "top_up_all",
    "declined",
    "counted",
    "message",
    "admitted",
    "extra_given",
    "extra_taken",
]
# Whether a guest takes part in the current game. Those who are waiting or left out may play, but get no place.
Admission: TypeAlias = Literal["admitted", "waiting", "left_out"]
Milliseconds: TypeAlias = int

SET_SIZE = 300
# The prizes of a game whose host has named none.
UNNAMED_PRIZES = ("", "", "")


@dataclass(frozen=True, slots=True)
class Link:
    """A visitor's access to the room: their role, and their seat if they are a guest. One token opens each link."""

    id: str
    role: Role
    guest: str | None = None

    @property
    def is_staff(self) -> bool:
        """Whether this is one of the links that the host issues to helpers and screens, and can revoke."""
        return self.role in ("dealer", "cashier", "television")


HOST = Link("host", "host")


@dataclass(frozen=True, slots=True)
class Marker:
    """A guest's colour, and what one chip of it is worth."""

    table: str
    colour: ColourName
    value: Cents


@dataclass(frozen=True, slots=True)
class Lot:
    """Colour chips that were carried off: what they are redeemed for, and what proof would make that."""

    colour: ColourName
    count: int
    pays: Cents
    with_proof: Cents | None


@dataclass(frozen=True, slots=True)
class Win:
    """What a round's winning stakes returned."""

    amount: Cents
    table: str
    round: int


class UndoStep(NamedTuple):
    """One change to a guest's stakes, kept so that it can be undone."""

    table: str
    postings: tuple[Posting, ...]


@dataclass(frozen=True, slots=True)
class Shortfall:
    """What the bank made good, and the last round of each table at the time. Correcting one may show it unneeded."""

    amount: Cents
    rounds: Mapping[str, int]


class RestingCall(NamedTuple):
    """A series or neighbours on the racetrack. Its stakes lie on its `parts`, so many of `chip` each."""

    table: str
    name: str
    chip: Cents
    parts: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Card:
    """A printed way into the room, for a listed guest or a team. `game/cards.py` explains its code."""

    serial: int
    digest: str


class Guest(NamedTuple):
    """A guest, with all their money.

    `given` is the money that does not count as winnings: the opening purse, `extra` chips, what was `topped_up`, and
    what the bank `made_good` in this game. `last_bets` holds, by table, the stakes that Re-bet repeats, and
    `last_calls` how they were called. `notice` is the id of the latest notice that concerns the guest.

    A guest is `enrolled` if staff seated or listed them. Since the latest game began, they have `played` if a stake of
    theirs was settled or their real chips were `counted`.
    """

    id: str
    number: int
    name: str
    label: str
    table: str | None = None
    link: str | None = None
    removed: bool = False
    balances: Balances = ()
    given: Cents = 0
    last_win: Win | None = None
    marker: Marker | None = None
    lots: tuple[Lot, ...] = ()
    steps: tuple[UndoStep, ...] = ()
    last_bets: Mapping[str, Balances] = {}
    shortfall: Shortfall | None = None
    notice: int = 0
    top_ups: int = 0
    topped_up: Cents = 0
    asked_at: Milliseconds | None = None
    reacted: tuple[Reaction, Milliseconds] | None = None
    calls: tuple[RestingCall, ...] = ()
    last_calls: tuple[RestingCall, ...] = ()
    admission: Admission = "admitted"
    enrolled: bool = False
    played: bool = False
    counted: bool = False
    made_good: Cents = 0
    extra: Cents = 0
    team: str | None = None
    card: Card | None = None

    def balance(self, account: Account) -> Cents:
        for each, amount in self.balances:
            if each == account:
                return amount
        return 0

    @property
    def owes(self) -> Cents:
        return -self.balance(DEBT)

    @property
    def worth(self) -> Cents:
        return -self.balance(BANK)

    @property
    def is_awaited(self) -> bool:
        """Whether the guest is on the list, and has neither used their card nor been brought into play by staff."""
        return self.card is not None and not (self.link or self.table or self.played)

    def stacks(self, table: str, *zones: Zone) -> dict[Account, Cents]:
        """What the guest has at a table in the given zones, or else anywhere in play."""
        wanted = zones or IN_PLAY
        return {
            account: amount for account, amount in self.balances if account.table == table and account.zone in wanted
        }

    def is_at(self, table: str) -> bool:
        """Whether the guest sits at a table or has money on it."""
        return self.table == table or bool(self.stacks(table))

    def marker_at(self, table: str) -> Marker | None:
        return self.marker if self.marker and self.marker.table == table else None


@dataclass(frozen=True, slots=True)
class PayoutLine:
    """What became of one stake."""

    guest: str
    source: Literal["layout", "prison", "choice"]
    position: str
    chips: Chips
    stake: Cents
    fate: Fate
    returned: Cents
    held: Cents


class GuestRound(NamedTuple):
    """A guest's part in a round, with what a correction must take back: all that was paid from it, up to now."""

    lines: tuple[PayoutLine, ...] = ()
    surrendered: tuple[PayoutLine, ...] = ()
    to_purse: Cents = 0
    to_rack: Cents = 0
    earlier_win: Win | None = None
    left: bool = False


@dataclass(frozen=True, slots=True)
class RoundResult:
    """A table's last settled round. Its `lucky` numbers are kept for a correction."""

    round: int
    revision: int
    pocket: Pocket
    payouts: Mapping[str, GuestRound]
    lucky: LuckyDraw | None = None


class GameTable(NamedTuple):
    """An open table and its round. `ready` maps those who pressed Spin to whether they want it quick.

    Tables with the same `wheel` are layouts of one wheel. It is the id of the first table that had that wheel.
    A round has a `commitment` if the software draws its number, its `lucky` numbers or both.
    """

    id: str
    name: str
    house: HouseRules
    pace: Pace
    countdowns: Mapping[Countdown, int]
    wheel: str
    house_revision: int = 1
    phase: Phase = "betting"
    round: int = 0
    since: Milliseconds = 0
    deadline: Milliseconds | None = None
    commitment: str | None = None
    draw: Draw | None = None
    quick: bool = False
    ready: Mapping[str, bool] = {}
    no_spin: NoSpinReason | None = None
    result: RoundResult | None = None
    tally: tuple[Pocket, ...] = ()
    board: bool = False
    lucky: LuckyDraw | None = None

    @property
    def open_for_bets(self) -> bool:
        return self.phase in ("betting", "spinning")

    @property
    def correctable(self) -> bool:
        return self.pace == "live" and self.result is not None and self.phase != "closed"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that people are told. It concerns the guests in `to`; `net` is what it did to its guest's result."""

    id: int
    at: Milliseconds
    kind: NoticeKind
    to: tuple[str, ...] = ()
    net: Cents = 0
    table: str | None = None
    table_name: str | None = None
    round: int | None = None
    guest: str | None = None
    amount: Cents | None = None
    slip: str | None = None
    reason: str | None = None
    wrong: Pocket | None = None
    pocket: Pocket | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """What holds for the whole room. `invitation` is the digest of the current one, and `invitations` counts them."""

    name: str = ""
    opening_purse: Cents = 1000_00
    locked: bool = False
    ended: bool = False
    invitation: str | None = None
    invitations: int = 0
    address: str | None = None
    restores: int = 0
    lines: tuple[str, ...] = ()
    practice: bool = False
    systems: bool = False
    language: str | None = None
    logo: str | None = None
    logos: int = 0
    prizes: tuple[str, ...] = UNNAMED_PRIZES
    teams: Mapping[str, Card] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Schedule:
    """When a game ends: at `ends_at`, or after each table's last round, or else when the host says.

    `extra_spins` have not been given to the tables yet: they follow the clock, or wait for a table to open.
    `extra_time` goes on the clock once the tables have played their last rounds.
    """

    ends_at: Milliseconds | None = None
    last_rounds: Mapping[str, int] | None = None
    paused_at: Milliseconds | None = None
    extra_spins: int = 0
    extra_time: Milliseconds = 0


@dataclass(frozen=True, slots=True)
class Place:
    """One line of a game's final standings. `amount` is what was won, if that takes the prize, or else what is held."""

    guest: str
    amount: Cents
    tickets: int


@dataclass(frozen=True, slots=True)
class TeamPlace:
    """One line of the teams' standings. `members` are those who count toward the `average`."""

    place: int
    team: str
    members: tuple[str, ...]
    average: Cents


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A guest who can take no prize although the standings are final: they were `removed`, or else were not there."""

    guest: str
    removed: bool


@dataclass(frozen=True, slots=True)
class Game:
    """A game within the evening. It is played until it is `over`, and is final once its raffle has a `seed`.

    The seed fixes the `places`. Both stay secret until they are `disclosed` with the best prize. `shown` is the best
    prize that has been revealed. `latecomers` joined when the game was over, and have had no chips counted.

    Version 1 of the `rules` is that of Croupier 2.0: everybody who joined before the end has a place.
    """

    number: int
    prize: Prize
    chips_per_ticket: Cents
    commitment: str
    rules: int
    prizes: tuple[str, ...]
    schedule: Schedule = Schedule()
    over: bool = False
    latecomers: tuple[str, ...] = ()
    seed: str | None = None
    places: tuple[Place, ...] = ()
    teams: tuple[TeamPlace, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    disclosed: bool = False
    shown: int | None = None
    shown_at: Milliseconds = 0


class Room(NamedTuple):
    """One party.

    `version` is that of its record. `ended_links` gives the guest, if any, of each link that is gone. `debtors` are
    the guests who owe. It is `played` once somebody has bet, or a real wheel's number or a count of chips is entered.
    """

    id: str
    settings: Settings = Settings()
    guests: Mapping[str, Guest] = {}
    tables: Mapping[str, GameTable] = {}
    links: Mapping[str, Link] = {}
    notices: tuple[Notice, ...] = ()
    tables_opened: int = 0
    links_issued: int = 0
    ended_links: Mapping[str, str | None] = {}
    debtors: tuple[str, ...] = ()
    version: int = 1
    played: bool = False
    game: Game | None = None
    earlier_games: tuple[Game, ...] = ()
    cards_made: int = 0

    @property
    def sealed(self) -> Iterator[str]:
        """The digests of the secrets that the room still needs."""
        if self.settings.invitation:
            yield self.settings.invitation
        if self.game and not self.game.seed:
            yield self.game.commitment
        for table in self.tables.values():
            if table.commitment and not (table.draw or table.lucky):
                yield table.commitment

    @property
    def deadline(self) -> Milliseconds | None:
        deadlines = [table.deadline for table in self.tables.values() if table.deadline is not None]
        if self.game and self.game.schedule.ends_at and not self.game.schedule.paused_at:
            deadlines.append(self.game.schedule.ends_at)
        return min(deadlines, default=None)

    def halt(self, table: GameTable) -> Literal["paused", "finished"] | None:
        """Why the game keeps a table from its next round, if it does."""
        if self.game is None or table.phase != "betting":
            return None
        schedule = self.game.schedule
        if self.game.over or (schedule.last_rounds and table.round > schedule.last_rounds[table.id]):
            return "finished"
        return "paused" if schedule.paused_at else None

    @property
    def attending(self) -> list[Guest]:
        """The guests who have not been removed."""
        return [guest for guest in self.guests.values() if not guest.removed]

    def layouts(self, table: GameTable) -> list[GameTable]:
        """All the tables on a table's wheel. The first is the oldest, whose countdowns and rotor govern the wheel."""
        return [each for each in self.tables.values() if each.wheel == table.wheel]

    @property
    def wheels(self) -> list[list[GameTable]]:
        """The layouts of each wheel, oldest first."""
        found: dict[str, list[GameTable]] = {}
        for table in self.tables.values():
            found.setdefault(table.wheel, []).append(table)
        return list(found.values())

    @property
    def strict_game(self) -> bool:
        """Whether the latest game is played under version 2 of the rules of games, or a later one."""
        return self.game is not None and self.game.rules >= 2

    def staking(self, table: str, *zones: Zone) -> list[Guest]:
        """The guests who have money at a table in the given zones, or else anywhere in play."""
        return [guest for guest in self.guests.values() if guest.stacks(table, *zones)]

    def at(self, table: str) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.is_at(table)]
