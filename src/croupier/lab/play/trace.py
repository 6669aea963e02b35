"""A session spin by spin, for a sceptic to check by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from croupier.lab.play.referee import Step, Turn
from croupier.lab.play.session import Ending, Played, Player
from croupier.rules.money import Cents, decimal
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

LONGEST_TRACE = 1_000_000
ENDINGS = {Ending.SPINS: "spins", Ending.GOAL: "goal", Ending.RUIN: "ruin"}


@dataclass(frozen=True, slots=True)
class Line:
    """One spin. `bankroll` and `state` are as it left them, and `result` says what happened in a few words."""

    spin: int
    stake: Decimal
    pocket: Pocket
    result: str
    returned: Decimal
    imprisoned: Decimal
    bankroll: Decimal
    state: str


@dataclass(frozen=True, slots=True)
class Session:
    """`spins_bet` counts the spins that were bet on, and `ending` is `goal`, `ruin` or `spins`."""

    final: Decimal
    spins: int
    staked: Decimal
    spins_bet: int
    ending: str
    drawdown: Decimal
    losing_run: int
    hit_maximum: bool


@dataclass(frozen=True, slots=True)
class Trace:
    lines: tuple[Line, ...]
    session: Session

    def __str__(self) -> str:
        from croupier.lab.reports.traced import trace_text

        return trace_text(self)


def session_of(played: Played) -> Session:
    return Session(
        decimal(played.final),
        played.spins,
        decimal(played.staked),
        played.spins_bet,
        ENDINGS[played.ending],
        decimal(played.drawdown),
        played.losing_run,
        played.over_maximum,
    )


def check_length(spins: int) -> None:
    if spins > LONGEST_TRACE:
        raise Refusal(
            "trace_too_long", "A trace can show at most {most:,} spins. Set fewer --spins.", most=LONGEST_TRACE
        )


def trace(player: Player, pockets: Iterator[Pocket], limit: int, spins_before: int = 0) -> Trace:
    lines: list[Line] = []

    def watch(turn: Turn, pocket: Pocket, step: Step, bankroll: Cents) -> None:
        check_length(len(lines) + 1)
        stake, held = turn.units * player.plan.unit.cost, sum(stake for _, stake in step.standing.held)
        result = _result(turn, step)
        if turn.over_maximum:
            result += ", restarted at the maximum" if player.plan.restarts else ", held to the maximum"
        returned, imprisoned, left = map(decimal, (step.change + stake, held, bankroll))
        state = player.plan.system.described(step.standing.state)
        lines.append(
            Line(spins_before + len(lines) + 1, decimal(stake), pocket, result, returned, imprisoned, left, state)
        )

    played = player.play(pockets, limit, watch)
    return Trace(tuple(lines), session_of(played))


def _result(turn: Turn, step: Step) -> str:
    if step.standing.held:
        return "in prison"
    if step.net is None:
        return "sat out"
    if step.net:
        return "won" if step.net > 0 else "lost"
    return "freed" if turn.standing.held and step.change else "broke even"
