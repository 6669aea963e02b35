"""The shapes of everything that the server sends. OpenAPI and the page's types are generated from these.

Money is a string with two decimals, a fraction is a string such as "1/37", and a time is in milliseconds since 1970.
"""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from croupier.game.commands import ColourName, Countdown, NoSpinReason, Pace, Prize, Reaction
from croupier.game.room import NoticeKind, Phase, Role
from croupier.game.standings import Unplaced
from croupier.rules.announcements import Phrase
from croupier.rules.house import Chips, Closes, Direction
from croupier.rules.settlement import Fate


class StakeView(TypedDict):
    table: str
    position: str
    chips: Chips
    amount: str


class ChoiceView(TypedDict):
    """A choice to make. `half` comes back at once; `prison` is the exact average return of prison, as a fraction."""

    table: str
    position: str
    stake: str
    half: str
    prison: str


class RackView(TypedDict):
    """A guest's colour at a table: the marked `value` of one chip, and the `count` in hand."""

    table: str
    colour: ColourName
    value: str
    count: int


class CarriedView(TypedDict):
    """Colour chips that were carried off: what the desk `pays` for them, and what it pays `with_proof`, if it may."""

    colour: ColourName
    count: int
    pays: str
    with_proof: str | None


class WinView(TypedDict):
    table: str
    round: int


class RestingCallView(TypedDict):
    """Stakes that were called as a series or as neighbours: so many of `chip` on each position of `parts`."""

    table: str
    name: str
    chip: str
    parts: dict[str, int]


class ReactionView(TypedDict):
    reaction: Reaction
    at: int


class Particulars(TypedDict, total=False):
    """What only the guest and the staff are sent.

    `can_undo` lists the tables where there is something to undo, and `can_rebet` those whose last bets the guest can
    afford again. `owes` is what a correction has yet to take. `notice` is the id of the latest that concerns them.
    `top_ups` counts those of this game, which came to `topped_up`. `asked_at` is when they asked for more chips.
    """

    last_win: str
    last_win_at: WinView | None
    carried: list[CarriedView]
    can_undo: list[str]
    can_rebet: list[str]
    owes: str
    notice: int
    top_ups: int
    topped_up: str
    asked_at: int
    calls: list[RestingCallView]


class Standing(TypedDict, total=False):
    """A guest's part in the game and on the guest list. Everybody is sent this.

    In a game, `score` is what the guest is ranked by, and `tickets` are what that gives them in a raffle. `unplaced`
    says why they would get no place: they are `waiting` to be admitted, were `left_out`, came too `late`, or have been
    `idle`. What the bank `made_good` after a correction is already taken off their `score` and `net`.

    `extra` is their extra chips. They are `enrolled` if staff seated or listed them, and `counted` if their real chips
    have been. A listed guest has a `card`.
    """

    score: str
    tickets: int
    unplaced: Unplaced
    made_good: str
    extra: str
    team: str
    enrolled: bool
    counted: bool
    card: Literal["unclaimed", "claimed"]


class GuestView(Particulars, Standing):
    """A guest. `label` is the name, made unique in the room, and `number` counts guests from 1 in order of arrival.

    `purse` is value chips in hand, and `staked` is what is on layouts, prison aside. `worth` is all that the guest has,
    and `net` is that less the opening purse and top-ups. `table` is where the guest sits, and `ready` lists the tables
    where they have pressed Spin. `linked` is false for a guest with no phone.

    `reacted` is their latest reaction. `Standing` and `Particulars` describe the other optional keys.
    """

    id: str
    number: int
    name: str
    label: str
    table: str | None
    purse: str
    staked: str
    worth: str
    net: str
    stakes: list[StakeView]
    prison: list[StakeView]
    choices: list[ChoiceView]
    rack: RackView | None
    ready: list[str]
    linked: bool
    removed: bool
    reacted: NotRequired[ReactionView]


class PayoutLineView(TypedDict):
    """What became of one stake. `returned` includes the stake; `held` is in prison, or waits for a choice.

    The stake came from the layout, from prison, or from a line above that was `undecided`. It was `surrendered` if its
    owner left it in prison.
    """

    position: str
    chips: Chips
    source: Literal["layout", "prison", "choice"]
    stake: str
    fate: Fate
    returned: str
    held: str
    surrendered: NotRequired[bool]


class Itemised(TypedDict):
    """What became of a guest's stakes. `gain` is the change in all that they have, counting what lies in prison."""

    lines: list[PayoutLineView]
    staked: str
    returned: str
    net: str
    gain: str


class PayoutView(Itemised):
    """A guest's itemised round. `staked` is what was on the layout, and `net` is `returned` less that.

    It holds while its `round` and `revision` are those of the table's result.
    """

    guest: str
    table: str
    round: int
    revision: int


class ResultView(TypedDict):
    """The last settled round. `revision` counts its corrections."""

    round: int
    revision: int
    pocket: str


class DrawView(TypedDict):
    seed: str
    pocket: str


class LuckyNumberView(TypedDict):
    """A pocket on which a straight-up bet `pays` these odds to 1."""

    pocket: str
    pays: int


class LuckyView(TypedDict):
    """A round's lucky `numbers` in the order of their drawing, and the `seed` that gave them."""

    seed: str
    numbers: list[LuckyNumberView]


class TableView(TypedDict):
    """A table. `since` is when the phase or its countdown began, and `deadline` is when it ends, if it is timed.

    A drawn round has a `commitment` from its start and a `draw` from its close. The ball then runs until the deadline,
    when the round is paid. `direction` is the rotor's for this round. `house_revision` rises with new limits.
    `call` is what the dealer last said, in the house's language, and `said` names it. `tally` holds recent numbers,
    newest last. `countdowns_used` are those that matter at this pace and house. A `board` takes no bets.

    `closes` is when the shared wheel's betting closes, if that differs from this table's house.

    In a game, `halt` is why the table takes no bets for now, and `spins_left` counts the one that is under way.
    Tables with the same `wheel` are layouts of one wheel, and the first of them in a view governs it.

    At a house with lucky numbers a round has a `commitment` at every pace, and `lucky` from its close.
    """

    id: str
    name: str
    house: str
    house_revision: int
    wheel: str
    pace: Pace
    phase: Phase
    round: int
    since: int
    deadline: int | None
    countdowns: dict[Countdown, int]
    countdowns_used: list[Countdown]
    direction: Direction
    commitment: str | None
    draw: DrawView | None
    quick: bool
    call: str
    said: Phrase | Literal["result"]
    no_spin: NoSpinReason | None
    result: ResultView | None
    correctable: bool
    tally: list[str]
    free_colours: list[ColourName]
    lucky: NotRequired[LuckyView]
    board: NotRequired[bool]
    halt: NotRequired[Literal["paused", "finished"]]
    spins_left: NotRequired[int]
    closes: NotRequired[Closes]


class NoticeView(TypedDict):
    """Something to announce. Ids rise.

    An `oral_bet` has a `slip`, an `adjustment` or a `no_spin` has a `reason`, and a `correction` has the `wrong` number
    and the right `pocket`. A `shortfall` is the `amount` that the bank made good after a correction. `renamed` has the
    new name as its `reason`, and a `message` has its text there.
    On the seat feed, `name` is the guest's label.
    """

    id: int
    at: int
    kind: NoticeKind
    table: str | None
    table_name: str | None
    round: int | None
    guest: str | None
    amount: str | None
    slip: str | None
    reason: str | None
    wrong: str | None
    pocket: str | None
    name: NotRequired[str]


class LinkView(TypedDict):
    id: str
    role: Role


class SettingsView(TypedDict):
    """What holds for the whole room.

    `invitations` counts those issued: with 0, anyone may join. `links` are the staff's. `address` is the one that
    the host picked for QR codes. `restores` counts the times that the room has come back from a backup. `logo` is 0
    while there is none, and otherwise changes with it. `prizes` are the names of a game's prizes, best first, which
    may be empty. `teams` are the teams' names. `systems` is whether guests may follow a system during a game.
    `language` is the one that the host last switched the televisions to, if any.
    """

    name: str
    opening_purse: str
    locked: bool
    ended: bool
    invitations: int
    links: list[LinkView]
    address: str | None
    restores: int
    lines: list[str]
    practice: bool
    systems: bool
    language: NotRequired[str]
    logo: int
    prizes: list[str]
    teams: list[str]


class PlaceView(TypedDict):
    """A line of the final standings. `amount` is what the guest won or holds, whichever the prize goes by."""

    place: int
    guest: str
    name: str
    team: str | None
    amount: str
    tickets: int


class PrizeView(TypedDict):
    """The prize for a `place`. Its `winner` is null until it is revealed, or if no guest is left to take it."""

    place: int
    name: str
    winner: PlaceView | None


class TeamView(TypedDict):
    """A line of the teams' standings. `members` counts those who have played, and `average` is their mean score."""

    place: int
    team: str
    members: int
    average: str


class GameView(TypedDict):
    """A game. On the clock it `ends_at` a time, which a pause puts off by as long as it has lasted since `paused_at`.

    `extra_spins` are played after the clock, or wait for a table to open. `extra_minutes` follow the last spin.

    Once it is `over`, the first `reveal` makes it `final`, with `placed` guests in its `places`, best first. `shown` is
    the best of the `prizes` that has been revealed, since `shown_at`. Until that is 1, only the host is sent the `seed`
    of the raffle's `commitment`, and the places of guests who have not been revealed. `absent` guests were not there to
    take a prize. `latecomers` joined after the end, and get no place unless their real chips are `counted`.
    """

    number: int
    prize: Prize
    chips_per_ticket: str
    ends_at: int | None
    paused_at: int | None
    extra_spins: int
    extra_minutes: float
    over: bool
    final: bool
    latecomers: list[str]
    counted: list[str]
    commitment: str
    seed: str | None
    places: list[PlaceView]
    placed: int
    prizes: list[PrizeView]
    absent: list[str]
    shown: int | None
    shown_at: int


class FinishedGame(TypedDict):
    number: int
    prize: Prize
    chips_per_ticket: str
    places: list[PlaceView]
    prizes: list[PrizeView]
    teams: list[TeamView]


class Games(TypedDict):
    games: list[FinishedGame]


class You(TypedDict):
    role: Role
    guest: str | None


class CrowdTableView(TypedDict):
    """A table of more than eight `players`. Of those, so many are `staking`, and so many have pressed Spin (`ready`).

    `layout` and `prison` list the positions that hold anybody's chips in that `round`.
    """

    id: str
    round: int
    players: int
    staking: int
    ready: int
    layout: list[str]
    prison: list[str]


class LeaderView(TypedDict):
    place: int
    guest: GuestView


class CrowdView(TypedDict, total=False):
    """On the seat feed, the summary of a room of more than eight guests. It may be a few seconds old.

    Of the room's `guests`, so many are `placed` in the standings, and so many are `seated` at each table. `leaders`
    and `teams` hold the first 20, and `teams` also the guest's own. `place` is the guest's. If the guest's `table` is
    crowded, it is summed up here, with eight of its players as `neighbours`. Other guests are shown as if all their
    chips were in hand.
    """

    guests: int
    placed: int
    seated: dict[str, int]
    leaders: list[LeaderView]
    place: int | None
    teams: list[TeamView]
    table: CrowdTableView
    neighbours: list[GuestView]


class CrowdFrame(TypedDict):
    """The parts of the view's `crowd` that have changed. Each replaces the part of the same name."""

    type: Literal["crowd"]
    crowd: CrowdView


class RoomView(TypedDict):
    """A room as one visitor sees it. A guest gets their own `payouts`, and the other roles everybody's.

    `seq` is the place in the room's log, `head` the hash that ends its record there, and `now` the server's time.
    With a `crowd`, `guests` holds only the guest and the players at their table, if that has no more than eight.
    On a WebSocket it has the server's `version` of the protocol. A client of an older one is also sent the keys that
    have `gone` or been restricted since, each with what to read instead.
    """

    type: Literal["view"]
    room: str
    you: You
    seq: int
    head: str
    now: int
    settings: SettingsView
    game: GameView | None
    teams: list[TeamView]
    guests: list[GuestView]
    tables: list[TableView]
    payouts: list[PayoutView]
    notices: list[NoticeView]
    crowd: NotRequired[CrowdView]
    version: NotRequired[int]
    gone: NotRequired[dict[str, str]]


class Change(TypedDict):
    """What changed after `after`, up to `seq`.

    Guests and tables replace those of the same id, and payouts those of the same guest and table. Notices are new.
    """

    type: Literal["change"]
    after: int
    seq: int
    head: str
    now: int
    settings: NotRequired[SettingsView]
    game: NotRequired[GameView]
    teams: NotRequired[list[TeamView]]
    guests: NotRequired[list[GuestView]]
    tables: NotRequired[list[TableView]]
    payouts: NotRequired[list[PayoutView]]
    closed_tables: NotRequired[list[str]]
    notices: NotRequired[list[NoticeView]]


class Answer(TypedDict):
    """A command is stored, at `seq`. `slip` repeats a bet back. The other keys name what the command made."""

    seq: int
    slip: NotRequired[str]
    guest: NotRequired[str]
    table: NotRequired[str]
    link: NotRequired[str]
    token: NotRequired[str]


class Said(TypedDict):
    """A sentence of the page's catalogue: its key, its raw values, and its English text. It is meant for the page."""

    code: str
    details: dict[str, Any]
    text: str


class Refused(TypedDict):
    """`code` and `details` are enough to word the refusal in any language.

    `said` is for the page, and is there only if the code has several sentences or a detail is itself a sentence.
    """

    code: str
    message: str
    details: dict[str, Any]
    said: NotRequired[Said]


class AnswerFrame(Answer):
    """Sent after the change that the command made."""

    type: Literal["answer"]
    id: str


class RefusalFrame(Refused):
    """A refusal over the WebSocket.

    `status` is the one that HTTP would give. With no `id`, the connection or an unreadable frame is refused.
    """

    type: Literal["refusal"]
    id: str | None
    status: int


class Pong(TypedDict):
    type: Literal["pong"]
    now: int


class OpenedRoom(TypedDict):
    room: str
    table: str
    token: str
    invite: str | None


class Joined(TypedDict):
    guest: str
    token: str


class Door(TypedDict):
    """The room, called `name`, lets newcomers in. `taken` is whether a guest has the name that was asked about.

    `listed` means that it is, or is very like, the name of a guest on the list whose card has not been used.
    With a card, `guest` is the name of the seat that it claims, or `team` is the team that it joins.
    """

    name: str
    taken: bool
    listed: NotRequired[bool]
    guest: NotRequired[str]
    team: NotRequired[str]


class Invitation(TypedDict):
    """The current invitation, and the short `code` that leads to it."""

    invite: str | None
    code: str | None


class CodedRoom(TypedDict):
    room: str
    invite: str


class ListRow(TypedDict):
    """A guest who was read from a list. `row` counts as a spreadsheet does."""

    row: int
    name: str
    team: str | None
    extra: str


class ChangedRow(ListRow):
    """A row that gives a listed `guest`, who has not arrived, another team or other extra chips."""

    guest: str


class ListMistake(TypedDict):
    row: int
    said: Said


class GuestListView(TypedDict):
    """A list as it was read. `guests` are new, and `known` are listed already. `notes` say what was assumed."""

    guests: list[ListRow]
    known: list[ListRow]
    changed: list[ChangedRow]
    mistakes: list[ListMistake]
    notes: list[Said]


class GuestCard(TypedDict):
    """`card` is null once it is `claimed`, or if it was made under an earlier link of the host's."""

    guest: str
    name: str
    team: str | None
    claimed: bool
    card: str | None


class TeamCard(TypedDict):
    team: str
    card: str | None


class Cards(TypedDict):
    guests: list[GuestCard]
    teams: list[TeamCard]


class Duplicates(TypedDict):
    """Each group holds the ids of guests whose names are alike."""

    groups: list[list[str]]


class OddsView(TypedDict):
    """A slip's exact odds. All but the first two are fractions. Prison counts at its expected value.

    `most_lost` is the most that one spin can cost, if any choice is for half and all that goes to prison is lost.
    """

    staked: str
    most_lost: str
    expected_net: str
    house_edge: str
    p_ahead: str
    net_by_pocket: dict[str, str]


class Statistics(TypedDict):
    spins: int
    counts: dict[str, int]


class Play(Itemised):
    """One entry of a history: a round, or else a `notice`.

    `net` is what it did to the guest's result, and `worth` is what the guest had after it, wherever the chips lay.
    `given` is money that it added without counting as winnings, such as a top-up. `lucky` is the odds that the
    guest's straight-up bet was paid, if it won on a lucky number.
    """

    seq: int
    at: int
    table: str | None
    table_name: str | None
    round: int | None
    pocket: str | None
    notice: NoticeView | None
    worth: str
    given: str
    lucky: NotRequired[int]


class Totals(TypedDict):
    """The sums of a whole history, however many pages it has."""

    rounds: int
    staked: str
    returned: str
    net: str


class History(TypedDict):
    """Newest first. For older entries, ask again with `before` set to the last `seq`.

    The `net` of all entries, with what is `held` in prison or for a choice just now, adds up to the guest's result.
    """

    plays: list[Play]
    more: bool
    held: str
    totals: NotRequired[Totals]
