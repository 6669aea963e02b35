"""A plan over recorded spins: all that a `Replay` and its report are made from."""

from array import array
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from croupier.lab.fair_wheel import FairWheel, fair_finals, place_among
from croupier.lab.play.plan import Plan
from croupier.lab.play.session import Player
from croupier.lab.play.trace import Session, TracedSession, check_length, session_of, trace_session
from croupier.lab.spins import Spins
from croupier.lab.spread import Array, Floats
from croupier.rules.money import decimal, short
from croupier.rules.refusal import Refusal


@dataclass(frozen=True, eq=False, kw_only=True)
class ReplayFigures:
    """The fields are the keys of `croupier replay --json`."""

    system: str
    final: Decimal
    spins: int
    staked: Decimal
    spins_bet: int
    sessions: tuple[Session, ...] = field(repr=False)
    fair_wheel: FairWheel | None = field(repr=False)
    read: str = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Rerun:
    """`fair_finals` is how the same play ended on fair wheels, in cents, if it could be tried."""

    plan: Plan
    recorded: Spins
    repeat: bool
    figures: ReplayFigures
    fair_finals: Array | None

    def traces(self) -> list[TracedSession]:
        check_length(self.figures.spins)
        player, pockets, used, traces = Player(self.plan), iter(self.recorded), 0, []
        for session in self.figures.sessions:
            traces.append(trace_session(player, pockets, self.plan.spins_within(len(self.recorded) - used), used))
            used += session.spins
        return traces

    def bankrolls(self) -> Floats:
        """At the start and after each spin, with each session's net carried into the next."""
        player, pockets, path = Player(self.plan), iter(self.recorded), array("d", [self.plan.bankroll])
        for session in self.figures.sessions:
            carried = path.pop() - self.plan.bankroll
            path.extend(carried + bankroll for bankroll in player.bankrolls(pockets, session.spins))
        return np.frombuffer(path, np.float64) / 100


def rerun(plan: Plan, recorded: Spins, repeat: bool, warnings: tuple[str, ...]) -> Rerun:
    player, pockets, left = Player(plan), iter(recorded), len(recorded)
    sessions, final, staked = [], plan.bankroll, 0
    while left:
        played = player.play(pockets, plan.spins_within(left))
        sessions.append(session_of(played))
        final, staked, left = final + played.final - plan.bankroll, staked + played.staked, left - played.spins
        if not repeat:
            break
        if not played.spins:
            wording = "The bankroll, {bankroll}, cannot cover the first stake, so --repeat would never use a spin."
            raise Refusal("ruined_at_once", wording, bankroll=short(plan.bankroll))
    try:
        fair = fair_finals(plan, len(recorded), repeat=repeat)
    except Refusal as refusal:
        # Other spins can take a system where these did not. That is no reason to withhold what these gave.
        fair, warnings = None, (*warnings, f"{plan.system.name} could not be compared with a fair wheel. {refusal}")
    figures = ReplayFigures(
        system=plan.system.name,
        final=decimal(final),
        spins=len(recorded) - left,
        staked=decimal(staked),
        spins_bet=sum(session.spins_bet for session in sessions),
        sessions=tuple(sessions),
        fair_wheel=None if fair is None else place_among(fair, final),
        read=str(recorded),
        warnings=warnings,
    )
    return Rerun(plan, recorded, repeat, figures, fair)
