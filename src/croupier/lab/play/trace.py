"""A session spin by spin, for a sceptic to check by hand."""

from dataclasses import dataclass
from decimal import Decimal

from croupier.lab.play.draws import Luck
from croupier.lab.play.outcomes import Lucky, Outcome, pocket_of
from croupier.lab.play.referee import Ruling, Turn
from croupier.lab.play.session import Played, Player
from croupier.rules.money import Cents, decimal
from croupier.rules.notation import write_slip
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

LONGEST_TRACE = 1_000_000


@dataclass(frozen=True, slots=True)
class TracedSpin:
    """One line of a trace.

    `bankroll` and `state` are as the spin left them, and `result` says what happened in a few words.

    `slip` is what was placed, in the notation. `step` is the step of a steps file that played the spin.
    """

    spin: int
    stake: Decimal
    pocket: Pocket
    result: str
    returned: Decimal
    imprisoned: Decimal
    bankroll: Decimal
    state: str
    slip: str
    step: int | None


@dataclass(frozen=True, slots=True)
class Session:
    """How a session went, in money.

    `spins_bet` counts the spins that were bet on, and `ending` is `goal`, `stopped`, `ruin` or `spins`.
    """

    final: Decimal
    spins: int
    staked: Decimal
    spins_bet: int
    ending: str
    drawdown: Decimal
    losing_run: int
    hit_maximum: bool


@dataclass(frozen=True, slots=True)
class TracedSession:
    """The lines of one session, its totals, and whether its system chooses its bets."""

    spins: list[TracedSpin]
    totals: Session
    chooses: bool


def session_of(played: Played) -> Session:
    return Session(
        decimal(played.final),
        played.spins,
        decimal(played.staked),
        played.spins_bet,
        played.ending.word,
        decimal(played.drawdown),
        played.losing_run,
        played.hit_maximum,
    )


def check_length(spins: int) -> None:
    if spins > LONGEST_TRACE:
        raise Refusal("trace_too_long", most=LONGEST_TRACE)


def trace_session(player: Player, luck: Luck, limit: int, spins_before: int = 0) -> TracedSession:
    plan, system = player.plan, player.referee.system
    spins: list[TracedSpin] = []

    def watch(turn: Turn, outcome: Outcome, step: Ruling, bankroll: Cents) -> None:
        check_length(len(spins) + 1)
        stake, result = turn.units * plan.unit.cost, _result(turn, step)
        if isinstance(outcome, Lucky) and outcome.pocket in dict(turn.stakes or plan.unit.stakes) and turn.units:
            result += f", lucky at {outcome.odds} to 1"
        if turn.hit_maximum:
            result += ", restarted at the maximum" if plan.restarts else ", held to the maximum"
        spins.append(
            TracedSpin(
                spin=spins_before + len(spins) + 1,
                stake=decimal(stake),
                pocket=pocket_of(outcome),
                result=result,
                returned=decimal(step.change + stake),
                imprisoned=decimal(sum(held for _, held in step.standing.held)),
                bankroll=decimal(bankroll),
                state=system.described(step.standing.state),
                slip=write_slip(dict(turn.stakes or plan.unit.times(turn.units))) if turn.units else "",
                step=system.step_of(turn.standing.state),
            )
        )

    played = player.play(luck, limit, watch)
    return TracedSession(spins, session_of(played), plan.system.chooses)


def _result(turn: Turn, step: Ruling) -> str:
    if step.standing.held:
        return "in prison"
    if step.net is None:
        return "sat out"
    if step.net:
        return "won" if step.net > 0 else "lost"
    return "freed" if turn.standing.held and step.change else "broke even"
