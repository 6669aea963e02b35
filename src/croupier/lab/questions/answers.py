"""The shapes of the lab's answers. `scripts/types` generates the page's `web/lab/answers.d.ts` from them.

Money is in whole units, as a number where it is plotted and as text where it must be exact.
"""

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from croupier.lab.auditing.evidence import Finding
from croupier.rules.wheel import Colour

Line: TypeAlias = list[tuple[int, float]]


class Said(TypedDict):
    """A `Remark`: its key in the catalogue, its raw values, and its English text."""

    code: str
    details: dict[str, Any]
    text: str


class BuiltInSystem(TypedDict):
    """`keys` are those of its steps file, if it has one and so can be edited."""

    name: str
    takes_bet: bool
    needs_goal: bool
    keys: dict[str, Any] | None


class StepsLimits(TypedDict):
    """The most that a steps file may have of each thing. `spins` is for a wait, and for a hot or cold bet."""

    steps: int
    rules: int
    conditions: int
    parts: int
    spins: int
    bytes: int


class BuiltIn(TypedDict):
    """The systems to choose from, and what a steps file may hold.

    `gallery` has the keys of the steps files to start from. `moving` has the chips that each moving bet takes, and
    `ranked` the kinds of bet that can be hot or cold.
    """

    systems: list[BuiltInSystem]
    gallery: dict[str, dict[str, Any]]
    moving: dict[str, int]
    ranked: list[str]
    most: StepsLimits


class StepBet(TypedDict):
    """Units on a position, or on each chip of a bet that moves."""

    name: str
    units: int


class StepWait(TypedDict):
    length: int
    negated: bool
    bet: str


class MovePart(TypedDict):
    """One part of a move, as `step_rules.Part` has it."""

    word: str
    number: int


class StepCondition(TypedDict):
    """One condition of a rule, as `step_rules.Condition` has it, but with a list of the bets after `hit`."""

    word: str
    negated: bool
    number: int
    bets: list[str]


class StepRule(TypedDict):
    conditions: list[StepCondition]
    move: list[MovePart]


class Step(TypedDict):
    """A step with no `bets` either `watches`, or is unfinished. With no `per_level`, the level multiplies its bets."""

    bets: list[StepBet]
    watches: bool
    per_level: list[StepBet] | None
    wait: StepWait | None
    rules: list[StepRule]
    won: list[MovePart]
    lost: list[MovePart]
    even: list[MovePart]


class DrawnSteps(TypedDict):
    """A steps file as the editor holds it. `comments` are those of the file that it was opened from."""

    title: str
    notes: list[str]
    comments: list[str]
    restart: str | None
    level: int
    rules: list[StepRule]
    steps: list[Step]


class Drawn(TypedDict):
    """`unit` is given for a system that was made from a slip. It is the money that one of its units stands for."""

    drawing: DrawnSteps
    unit: str | None


class StepsFile(TypedDict):
    name: str
    text: str


class Report(TypedDict):
    """A whole HTML page."""

    report: str


class Bar(TypedDict):
    """A bar of a histogram: its place among the edges, its share, and the least and the most that it holds."""

    place: int
    share: float
    least: float
    most: float


class Histogram(TypedDict):
    edges: list[float]
    bars: list[Bar]


class Charts(TypedDict):
    """`bands` has the bankroll's percentiles after each of `spins`.

    `gain` is the average of the sessions that end ahead, and `loss` that of the rest.
    """

    spins: list[float]
    mean: list[float]
    bands: dict[str, list[float]]
    playing: list[float]
    paths: list[Line]
    endings: Histogram
    gain: float | None
    loss: float | None


class Figure(TypedDict):
    """`type` says how to show the figure, as a placeholder of the catalogue does."""

    value: float
    type: str
    interval: tuple[float, float] | None


class Figures(TypedDict):
    """These are named as in `croupier simulate --json`."""

    p_ahead: Figure
    p_ruin: Figure
    p_goal: Figure
    p_stopped: Figure
    p_maximum: Figure
    mean_final: Figure
    mean_staked: Figure
    expected_cost: Figure
    mean_spins: Figure


class Tested(TypedDict):
    """One system's results. It has `charts` unless the question declined them.

    `percentiles` has a row of `--json`'s for each figure that could be found. `p_goal_best` is the best play's chance.
    """

    said: list[Said]
    warnings: list[Said]
    house_edge: float
    figures: Figures
    p_goal_best: float | None
    percentiles: dict[str, dict[str, float]]
    extremes_from: int | None
    charts: NotRequired[Charts]


class Simulated(TypedDict):
    """`sessions` is null if the answer is exact. `notes` tell of terms that were adjusted to suit the house.

    `wheel` describes a biased wheel. `files` are those that the command names and that the page does not have.
    """

    systems: list[Tested]
    notes: list[Said]
    sessions: int | None
    stopped_early: bool
    may_be_solved: bool
    opening: float
    unit: float
    wheel: Said | None
    command: str
    files: list[StepsFile]


class VariedRow(TypedDict):
    """The figures of one system, given by its place in the question, at one setting."""

    system: int
    varied: dict[str, float]
    figures: Figures


class Varied(TypedDict):
    """The results of many settings. In `said`, the values `at_low` and `at_high` are places in `rows`."""

    rows: list[VariedRow]
    measure: Literal["p_goal", "p_ahead"]
    wheel: Said | None
    said: list[Said]
    warnings: list[Said]
    sessions: int | None
    stopped_early: bool
    command: str
    files: list[StepsFile]


class WatchedSpin(TypedDict):
    slip: str
    pocket: str
    step: int | None
    stake: str
    returned: str
    imprisoned: str
    bankroll: str


class WatchedSession(TypedDict):
    """A session of `length` spins, of which `spins` may hold only the first."""

    spins: list[WatchedSpin]
    length: int
    ending: str
    final: str


class Watched(TypedDict):
    opening: str
    typical: WatchedSession
    best: WatchedSession
    worst: WatchedSession


class Coloured(TypedDict):
    pocket: str
    colour: Colour


class Counted(Coloured):
    count: int


class Read(TypedDict):
    """What was read: `account` says how the spins were found, and `passed_over` what was left unread."""

    spins: int
    wheel: str
    account: list[Said]
    passed_over: list[Said]
    first: list[Coloured]


class AuditTest(TypedDict):
    title: Said
    found: Said
    p_value: Said


class BetRuns(TypedDict):
    bet: str
    longest_gap: int
    usual_gap: tuple[int, int]
    longest_run: int
    usual_run: tuple[int, int]


class AuditHoldout(TypedDict):
    bet: str | None
    confirmed: bool
    said: list[list[Said]]


class Audited(TypedDict):
    """`verdict` is a list of paragraphs, and `counts` run clockwise. Each `about_` key explains its figures.

    If the audit found a bias, `bias` is the text of `--bias` for the wheel that the spins suggest.
    """

    read: Read
    finding: Finding
    verdict: list[list[Said]]
    warnings: list[Said]
    holdout: AuditHoldout | None
    bias: str | None
    counts: list[Counted]
    due: float
    band: tuple[int, int]
    about_counts: list[Said]
    tests: list[AuditTest]
    about_tests: list[Said]
    runs: list[BetRuns]
    about_runs: list[Said]
    command: str


class ReplayedSystem(TypedDict):
    """`fair` shows how the same play ends on fair wheels, if that could be tried."""

    said: list[Said]
    final: float
    path: Line
    fair: Histogram | None


class Replayed(TypedDict):
    read: Read
    warnings: list[Said]
    opening: float
    systems: list[ReplayedSystem]
    command: str
    files: list[StepsFile]


Answer: TypeAlias = Simulated | Varied | Watched | Replayed | Audited | Drawn | StepsFile | Report
