"""`simulate`: a system on a fair wheel, sampled or solved."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Unpack, overload

import numpy as np

from croupier.lab.comparison import Comparison
from croupier.lab.figures import SCALES, Course, Figures
from croupier.lab.play.draws import LARGEST_SEED, draws
from croupier.lab.play.plan import Options, Plan, make_plans, whole
from croupier.lab.play.referee import Referee
from croupier.lab.play.session import Player
from croupier.lab.play.trace import ENDINGS, Trace, trace
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.simulated import outline_of
from croupier.lab.sampling.course import sampled_course
from croupier.lab.sampling.engines import engine_for
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import run, usable_cores
from croupier.lab.sampling.tally import Tally
from croupier.lab.systems.loading import Named, listed

CUT_OFF = 1_000_000
USUAL_SESSIONS, USUAL_IN_PYTHON = 100_000, 10_000
MOST_SESSIONS, MOST_SAMPLED, MOST_THREADS = 10**12, 10**7, 256


@dataclass(frozen=True, eq=False, kw_only=True)
class Simulation(Figures):
    """What a system does on a fair wheel. `str()` says it in words, and docs/systems.md describes each field."""

    system: str
    house_edge: Fraction
    exact: bool
    seed: int
    sessions: int | None = None
    total_spins: int | None = None
    seconds: float | None = field(default=None, repr=False)
    interrupted: bool = field(default=False, repr=False)
    not_compiled: str | None = field(default=None, repr=False)
    _plan: Plan = field(repr=False)
    _tally: Tally | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return outline_of([self]).text()

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the result, with charts, as one HTML file."""
        outline_of([self]).write(path)

    def trace(self, session: int = 0) -> Trace:
        """One of the seed's sessions, spin by spin."""
        pockets = draws(self._plan.house.wheel, self.seed, whole(session, "The session", 0, MOST_SESSIONS))
        return trace(Player(self._plan), pockets, _limit(self._plan))

    def sample(self, sessions: int) -> dict[str, np.ndarray[Any, Any]]:
        """The seed's first sessions, played again, as an array for each field of a `Session` bar `spins_bet`."""
        count, limit = whole(sessions, "The number of sessions", 1, MOST_SAMPLED), _limit(self._plan)
        final, spins, staked, drawdown, losing_run, over_maximum, ending = engine_for(self._plan, limit).play(
            self.seed, 0, count, limit
        )
        return {
            "final": final / SCALES["final"],
            "spins": spins.copy(),
            "staked": staked / SCALES["final"],
            "ending": np.array([ENDINGS[each] for each in sorted(ENDINGS)])[ending],
            "drawdown": drawdown / SCALES["drawdown"],
            "losing_run": losing_run.copy(),
            "hit_maximum": over_maximum != 0,
        }

    @cached_property
    def course(self) -> Course:
        """The bankroll's bands and the share of sessions still playing, over time."""
        if self._tally:
            return sampled_course(engine_for(self._plan, _limit(self._plan)), self._tally, self.seed)
        from croupier.lab.exact import course_of

        return course_of(Referee(self._plan), self._plan.usual_spins)

    @staticmethod
    def _outline_of(results: Sequence["Simulation"]) -> Outline:
        return outline_of(results)


class Sampling(Options, total=False):
    sessions: int | None
    seed: int | None
    threads: int | None
    exact: bool
    progress: bool


@overload
def simulate(system: Named, /, **options: Unpack[Sampling]) -> Simulation: ...
@overload
def simulate(system: list[Named] | tuple[Named, ...], /, **options: Unpack[Sampling]) -> Comparison[Simulation]: ...
def simulate(
    system: Named | Sequence[Named],
    /,
    *,
    sessions: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    exact: bool = False,
    progress: bool = True,
    **options: Unpack[Options],
) -> Simulation | Comparison[Simulation]:
    """Play a system, given by name, file or class, many times; or with `exact`, solve it. A list of them is compared.

    The options are those of `croupier simulate`, such as `house="european", bankroll=1000, max_bet=500`. Ctrl-C while
    sampling returns what was done, marked as `interrupted`.
    """
    plans = make_plans(listed(system), **options)
    seed = secrets.randbelow(10**9) if seed is None else whole(seed, "--seed", 0, LARGEST_SEED)
    threads = min(usable_cores(), MOST_THREADS) if threads is None else whole(threads, "--threads", 1, MOST_THREADS)
    usual = USUAL_SESSIONS if all(plan.translation.source for plan in plans) else USUAL_IN_PYTHON
    sessions = usual if sessions is None else whole(sessions, "--sessions", 1, MOST_SESSIONS)
    results = [_solved(plan, seed) for plan in plans] if exact else _sampled(plans, seed, sessions, threads, progress)
    return Comparison(results) if isinstance(system, list | tuple) else results[0]


def _sampled(plans: list[Plan], seed: int, sessions: int, threads: int, progress: bool) -> list[Simulation]:
    limit = _limit(plans[0])
    engines = [engine_for(plan, limit) for plan in plans]
    tallies, seconds = run(engines, limit, seed, sessions, threads, Progress(sessions) if progress else None)
    return [
        Simulation(
            **vars(estimate(tally, open_ended=plan.usual_spins is None)),
            system=plan.system.name,
            house_edge=plan.unit.edge,
            exact=False,
            seed=seed,
            sessions=tally.sessions,
            total_spins=tally.sums["spins"].total,
            seconds=seconds,
            interrupted=tally.sessions < sessions,
            not_compiled=plan.translation.obstacle,
            _plan=plan,
            _tally=tally,
        )
        for plan, tally in zip(plans, tallies, strict=True)
    ]


def _solved(plan: Plan, seed: int) -> Simulation:
    from croupier.lab.exact import figures_of

    figures = figures_of(Referee(plan), plan.usual_spins)
    return Simulation(
        **vars(figures), system=plan.system.name, house_edge=plan.unit.edge, exact=True, seed=seed, _plan=plan
    )


def _limit(plan: Plan) -> int:
    return plan.usual_spins or CUT_OFF
