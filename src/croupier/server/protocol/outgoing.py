"""The shapes of everything that the server sends. OpenAPI and the page's types are generated from these.

Money is a string with two decimals, a fraction is a string such as "1/37", and a time is in milliseconds since 1970.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.game.commands import ColourName, Countdown, NoSpinReason, Pace
from croupier.game.room import NoticeKind, Phase, Role
from croupier.rules.house import Chips, Direction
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


class GuestView(TypedDict):
    """`label` is the name, made unique in the room, and `number` counts guests from 1 in order of arrival.

    `purse` is value chips in hand, and `staked` is what is on layouts, prison aside. `worth` is all that the guest has,
    and `net` is that less the opening purse and top-ups. `table` is where the guest sits. `can_undo` lists the tables
    where there is something to undo, and `can_rebet` those whose last bets the guest can afford again. `linked` is
    false for a guest with no phone.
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
    last_win: str
    stakes: list[StakeView]
    prison: list[StakeView]
    choices: list[ChoiceView]
    rack: RackView | None
    carried: list[CarriedView]
    can_undo: list[str]
    can_rebet: list[str]
    linked: bool
    removed: bool


class PayoutLine(TypedDict):
    """What became of one stake. `returned` includes the stake; `held` is in prison, or waits for a choice.

    The stake came from the layout, from prison, or from a line above that was `undecided`.
    """

    position: str
    chips: Chips
    source: Literal["layout", "prison", "choice"]
    stake: str
    fate: Fate
    returned: str
    held: str


class Itemised(TypedDict):
    lines: list[PayoutLine]
    staked: str
    returned: str
    net: str


class PayoutView(Itemised):
    """A guest's itemised round. `staked` is what was on the layout, and `net` is `returned` less that."""

    guest: str


class ResultView(TypedDict):
    """The last settled round. `revision` counts its corrections."""

    round: int
    revision: int
    pocket: str
    payouts: list[PayoutView]


class DrawView(TypedDict):
    seed: str
    pocket: str


class TableView(TypedDict):
    """`since` is when the phase or its countdown began, and `deadline` is when it ends, if it is timed.

    A drawn round has a `commitment` from its start and a `draw` from its close. The ball then runs until the deadline,
    when the round is paid. `direction` is the rotor's for this round. `house_revision` rises with new limits.
    `call` is what the dealer last said. `tally` holds recent numbers, newest last. `ready` lists who has pressed Spin.
    """

    id: str
    name: str
    house: str
    house_revision: int
    pace: Pace
    phase: Phase
    round: int
    since: int
    deadline: int | None
    countdowns: dict[Countdown, int]
    direction: Direction
    commitment: str | None
    draw: DrawView | None
    quick: bool
    ready: list[str]
    call: str
    no_spin: NoSpinReason | None
    result: ResultView | None
    tally: list[str]
    free_colours: list[ColourName]


class NoticeView(TypedDict):
    """Something to announce. Ids rise.

    An `oral_bet` has a `slip`, an `adjustment` or a `no_spin` has a `reason`, and a `correction` has the `wrong` number
    and the right `pocket`. A `shortfall` is the `amount` that the bank made good after a correction.
    """

    id: int
    kind: NoticeKind
    table: str | None
    guest: str | None
    amount: str | None
    slip: str | None
    reason: str | None
    wrong: str | None
    pocket: str | None


class LinkView(TypedDict):
    id: str
    role: Role


class SettingsView(TypedDict):
    """`invitations` counts those issued: with 0, anyone may join. `links` are dealers' and televisions'."""

    name: str
    opening_purse: str
    locked: bool
    ended: bool
    invitations: int
    links: list[LinkView]


class You(TypedDict):
    role: Role
    guest: str | None


class RoomView(TypedDict):
    """`seq` is the place in the room's log, `head` the hash that ends its record there, and `now` the server's time."""

    type: Literal["view"]
    room: str
    you: You
    seq: int
    head: str
    now: int
    settings: SettingsView
    guests: list[GuestView]
    tables: list[TableView]
    notices: list[NoticeView]


class Change(TypedDict):
    """What changed after `after`, up to `seq`. Guests and tables replace those of the same id; notices are new."""

    type: Literal["change"]
    after: int
    seq: int
    head: str
    now: int
    settings: NotRequired[SettingsView]
    guests: NotRequired[list[GuestView]]
    tables: NotRequired[list[TableView]]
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


class Refused(TypedDict):
    """`code` and `details` are enough to word the refusal in any language."""

    code: str
    message: str
    details: dict[str, str | int]


class AnswerFrame(Answer):
    """Sent after the change that the command made."""

    type: Literal["answer"]
    id: str


class RefusalFrame(Refused):
    """`status` is the one that HTTP would give. With no `id`, the connection or an unreadable frame is refused."""

    type: Literal["refusal"]
    id: str | None
    status: int


class Pong(TypedDict):
    type: Literal["pong"]
    now: int


class RoomOpened(TypedDict):
    room: str
    table: str
    token: str
    invite: str | None


class Joined(TypedDict):
    guest: str
    token: str


class Invitation(TypedDict):
    invite: str | None


class OddsView(TypedDict):
    """All but `staked` are fractions. A stake that goes to prison counts at its expected value."""

    staked: str
    expected_net: str
    house_edge: str
    p_ahead: str
    net_by_pocket: dict[str, str]


class Statistics(TypedDict):
    spins: int
    counts: dict[str, int]


class Play(Itemised):
    """One round of a guest's history. `worth` is what the guest had after it, wherever the chips lay."""

    seq: int
    at: int
    table: str
    round: int
    pocket: str
    worth: str


class History(TypedDict):
    """Newest first. For older rounds, ask again with `before` set to the last `seq`."""

    plays: list[Play]
    more: bool
