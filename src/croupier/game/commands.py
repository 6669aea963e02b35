"""Everything that can be asked of a room.

These are the commands of the HTTP and WebSocket API as well: a class's name in snake case is its `type`, its
docstring is its description, and amounts are text, such as "10.00".
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, dataclass_transform

from croupier.rules.house import Chips
from croupier.rules.settlement import Choice

Pace: TypeAlias = Literal["on-demand", "timed", "live"]
Countdown: TypeAlias = Literal["betting", "spinning", "ready", "choice", "result"]
NoSpinReason: TypeAlias = Literal["object", "ball-out", "rotor-stopped", "too-few-laps", "floating", "same-direction"]
ColourName: TypeAlias = Literal["blue", "yellow", "pink", "orange", "violet", "turquoise", "brown"]
Prize: TypeAlias = Literal["won", "held", "raffle"]
Reaction: TypeAlias = Literal["luck", "bravo", "close", "ouch", "hurry"]
LimitedKind: TypeAlias = Literal[
    "straight", "split", "street", "corner", "five-number", "six-line", "dozen", "column", "even-chance"
]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Command:
    """A request to a room. Every subclass is a frozen dataclass, and its base class says who may send it."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


# A guest's commands. The dealer or the host may give them for a guest who asks, by naming that guest.


class ForGuest(Command):
    guest: str | None = None


class AtTable(ForGuest):
    table: str


class Staking(AtTable):
    round: int


class PlaceBet(Staking):
    """Place a slip, whole or not at all. The chips are colour if the guest holds them at this table, else value."""

    slip: str
    chips: Chips | None = None


class TakeBack(Staking):
    """Take back an amount from one position, or all that is on it, or a call bet that rests on the racetrack."""

    position: str
    amount: str | None = None


class Move(Staking):
    """Move an amount from one position to another, or all that the guest has there."""

    position: str
    to: str
    amount: str | None = None


class Undo(Staking):
    """Reverse the guest's latest change to the layout in this round."""


class Clear(Staking):
    """Take back every stake on this layout. Prison stays."""


class Double(Staking):
    """Double every stake on this layout."""


class Rebet(Staking):
    """Place again all the bets of the last round that the guest played at this table."""


class Spin(AtTable):
    """At an on-demand table, be ready for the spin. It is quick if everyone who is ready asks for that.

    It needs a stake, unless the guest asks to `watch`, which is not allowed during a game. From the dealer or the host,
    with no guest named, it spins at once.
    """

    round: int | None = None
    quick: bool = False
    watch: bool = False


class WithdrawSpin(AtTable):
    """Take back `spin`, while the table still waits for others."""

    round: int | None = None


class Choose(AtTable):
    """After a zero, take half of the stake on an even chance, or send it to prison."""

    round: int | None = None
    position: str
    choice: Choice


class Sit(AtTable):
    """Go to a table, leaving any other."""


class Leave(AtTable):
    """Leave a table. Stakes and half of prison come back, and colour chips are cashed in or carried off."""

    carry: bool = False


class BuyChips(AtTable):
    """Buy colour chips. The defaults are the guest's own colour and value, or the first free one at the minimum."""

    count: int
    value: str | None = None
    colour: ColourName | None = None


class CashIn(AtTable):
    """Change colour chips back to value chips, and free the colour. Colour stakes come off the layout."""


class Redeem(ForGuest):
    """Redeem carried-off chips at the table minimum. The host may accept proof of their value, where the house does."""

    proof: bool = False


class AskForChips(ForGuest):
    """Join the queue for more chips."""


class JoinTeam(ForGuest):
    """Join the team whose `card` this is. A guest who has played in the running game cannot change sides."""

    card: str


class React(ForGuest):
    """Say one of a few fixed things to the others at a small table."""

    reaction: Reaction


# The cashier's commands, which the host may give too.


class ByCashier(Command):
    guest: str


class GrantChips(ByCashier):
    """Top up a guest who has asked, by default with another opening purse."""

    amount: str | None = None


class DeclineChips(ByCashier):
    """Take a guest out of the queue for chips."""


class GiveExtra(ByCashier):
    """Give a guest extra chips, which they can keep when a game starts. A negative amount takes them back."""

    amount: str


class Admit(ByCashier):
    """Enter into the standings a guest who joined during the game, or was left out of it.

    Their stakes are handed back, and they start afresh with the opening purse and any extra chips.
    """


# The dealer's commands, which the host may give too.


class ByDealer(Command):
    pass


class Dealing(ByDealer):
    table: str
    round: int | None = None


class Launch(Dealing):
    """At a live table, say that the ball is running. Bets stay open."""


class Close(Dealing):
    """At a live table, call "no more bets". Any lucky numbers are drawn then, so this also shows them on a board."""


class Reopen(Dealing):
    """At a live table, take back "no more bets", until the number is entered."""


class Result(Dealing):
    """At a live table, enter the number, which settles the round. Bets must be closed, except at a board."""

    pocket: str


class NoSpin(Dealing):
    """At a live table, void the throw. Betting opens again in the same round."""

    reason: NoSpinReason


class Correct(Dealing):
    """Replace the last number entered at a live table. `round` is the round that is corrected."""

    pocket: str


class ChooseForAll(Dealing):
    """After a zero, give every guest who has not answered the same choice."""

    choice: Choice


class Rename(ByDealer):
    """Change a guest's name."""

    guest: str
    name: str


class SeatGuest(ByDealer):
    """Seat a guest who has no phone. The answer names the `guest`."""

    name: str
    table: str | None = None


class LastSpins(ByDealer):
    """Call the last three spins of the game at every table, in place of its clock."""


class CountChips(ByDealer):
    """Enter what a guest holds in real chips. It replaces their purse, and counts in the standings.

    With no `guest`, it seats one of that `name`.
    """

    amount: str
    guest: str | None = None
    name: str = ""


# The host's commands.


class ByHost(Command):
    pass


class OpenTable(ByHost):
    """Open a table. If it `replaces` one, that one closes and its guests move over. The answer names the `table`.

    With `rules`, the keys of a house file, the house is the host's own and `house` is its name. A `board` is a live
    table for real chips, which takes numbers and no bets.

    With `wheel_of`, it is a further layout on that table's wheel. Its house must have the same wheel, and its pace
    must match. A table that replaces a layout of a shared wheel stays on that wheel if it can.
    """

    house: str
    pace: Pace
    rules: Mapping[str, Any] | None = None
    name: str | None = None
    replaces: str | None = None
    wheel_of: str | None = None
    board: bool = False


class SetTable(ByHost):
    """Change a table's name, countdowns (in seconds) or limits. New limits hand back the stakes on the layout.

    A `round_maximum` of "0" removes that cap.
    """

    table: str
    name: str | None = None
    countdowns: Mapping[Countdown, int] = field(default_factory=dict)
    limits: Mapping[LimitedKind, Mapping[Literal["minimum", "maximum"], str]] = field(default_factory=dict)
    smallest_chip: str | None = None
    round_maximum: str | None = None


class CloseTable(ByHost):
    """Close a table, as if everybody had left it."""

    table: str


class SetRoom(ByHost):
    """Change the room's name or opening purse, lock or unlock its door, or pick the `address` for its QR codes.

    `lines` take turns on the television. With `practice`, every screen says that the game is still to begin. With
    `systems`, the page lets guests follow a betting system during a game. A new `language`, such as "fr", switches
    the televisions that are on to it.
    """

    name: str | None = None
    opening_purse: str | None = None
    locked: bool | None = None
    address: str | None = None
    lines: list[str] | None = None
    practice: bool | None = None
    systems: bool | None = None
    language: str | None = None


class SetLogo(ByHost):
    """Give the room a logo, a small PNG picture in base 64, or with none take it away."""

    image: str | None = None


class Announce(ByHost):
    """Send a message to every screen."""

    text: str


class StartGame(ByHost):
    """Clear every table, give every guest the opening purse afresh, and play for so many spins or minutes.

    The prize is for the most `won`, the most `held`, or by `raffle`: one ticket each, and one more for every
    `chips_per_ticket` held. Guests in `leave_out` may play, but get no place. Guests keep their extra chips unless
    `keep_extras` is false. `prizes` is as in `set_prizes`. An earlier game is ended, and its standings are kept.
    """

    spins: int | None = None
    minutes: float | None = None
    prize: Prize = "won"
    chips_per_ticket: str = "100"
    leave_out: list[str] = field(default_factory=list)
    keep_extras: bool = True
    prizes: list[str] | None = None


class SetPrizes(ByHost):
    """Name the prizes, best first, for this game until its first reveal and for later games. With none, there are 3."""

    prizes: list[str]


class PauseGame(ByHost):
    """Stop the game's clock, and its tables once any ball that is running has landed."""


class ResumeGame(ByHost):
    """Go on after a pause."""


class ExtendGame(ByHost):
    """Add spins or minutes after the game's present end. A game that had no end gets one."""

    spins: int | None = None
    minutes: float | None = None


class FinishGame(ByHost):
    """End the game as if its time were up: each table plays the round that it has begun."""


class Reveal(ByHost):
    """Reveal the winners from the last prize up to that of `place`. The first reveal makes the standings final."""

    place: int


class NotHere(ByHost):
    """Pass on the prize of a guest who was revealed as its winner, and is not there to take it."""

    guest: str


@dataclass(frozen=True)
class ListEntry:
    """One line of a guest list. `extra` is an amount of extra chips, and a refusal names the `row`."""

    name: str
    team: str | None = None
    extra: str | None = None
    row: int | None = None


@dataclass(frozen=True)
class ListChange:
    """The `team` that a guest is to be in, if any, and the `extra` chips that they are to have in all."""

    guest: str
    team: str | None
    extra: str


class ListGuests(ByHost):
    """Add `guests` to the guest list and make the `changes` to those who are on it, all or none.

    Each new guest gets a seat, and a card that claims it once.
    """

    guests: list[ListEntry]
    changes: list[ListChange] | None = None


class RenewCard(ByHost):
    """Make a new card for a `guest` whose seat is unclaimed, or for a `team`. The old card stops working."""

    guest: str | None = None
    team: str | None = None


class AddTeam(ByHost):
    """Make a team, with a card that anybody can use to join it."""

    name: str


class RenameTeam(ByHost):
    """Change a team's name. Its card goes on working."""

    team: str
    name: str


class RemoveTeam(ByHost):
    """Dissolve a team. Its members stay in the room."""

    team: str


class SetTeam(ByHost):
    """Put a guest in a `team`, which is made if it is new, or with none take them out of theirs."""

    guest: str
    team: str | None = None


class TopUp(ByHost):
    """Give a guest more play money, by default another opening purse. It does not count as winnings."""

    guest: str
    amount: str | None = None


class TopUpAll(ByHost):
    """Top up every guest, by default with another opening purse."""

    amount: str | None = None


class Adjust(ByHost):
    """Settle a dispute: add to a purse, or take from it with a negative amount. Everyone sees the reason."""

    guest: str
    amount: str
    reason: str


class RemoveGuest(ByHost):
    """Make a guest leave every table, and end their link."""

    guest: str


class Invite(ByHost):
    """Issue an invitation, in place of any earlier one. From then on nobody joins without it."""


class IssueLink(ByHost):
    """Make a link for one of the staff, or move a guest to a new phone. The answer has `link` and `token`."""

    role: Literal["dealer", "cashier", "television", "guest"]
    guest: str | None = None


class RevokeLink(ByHost):
    """End a dealer's, a cashier's or a television's link."""

    link: str


class EndEvening(ByHost):
    """Close every table and redeem every chip. The standings are then final."""


# Commands that come from the server itself, and carry no token.


class OpenRoom(Command):
    house: str
    pace: Pace
    invite: bool = False
    board: bool = False


class Join(Command):
    name: str
    invite: str | None = None
    card: str | None = None


class Tick(Command):
    """Act on overdue countdowns."""


class Restore(Command):
    """Take up a room that has come back from a backup, and repeat what was done since then to shut people out.

    `replaced_cards` holds digests, and `invitation` is the digest of the invitation that the room is to have.
    """

    revoked: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    replaced_cards: frozenset[str] = frozenset()
    invitation: str | None = None
    locked: bool = False
