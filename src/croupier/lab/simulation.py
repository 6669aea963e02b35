"""`simulate`: a system on a fair wheel, sampled or solved."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, Unpack, overload

import numpy as np

from croupier.lab.comparison import Comparison
from croupier.lab.figures import Distribution, Figures, OverTime, Simulated
from croupier.lab.play.draws import LARGEST_SEED, draws
from croupier.lab.play.plan import Options, Plan, make_plans, whole
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Player
from croupier.lab.play.trace import trace_session
from croupier.lab.reports.outline import Outline, Reported
from croupier.lab.reports.simulated import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.sampling.engines import engine_for
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.over_time import sampled_over_time
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import run, usable_cores
from croupier.lab.sampling.tally import Tally
from croupier.lab.systems.loading import Named, listed

USUAL_SESSIONS, USUAL_IN_PYTHON = 100_000, 10_000
MOST_SESSIONS, MOST_SAMPLED, MOST_THREADS = 10**12, 10**7, 256


@dataclass(frozen=True, eq=False, kw_only=True)
class Simulation(Figures, Reported):
    """What a system does on a fair wheel. `str()` says it in words, and docs/systems.md describes each field.

    >>> solved = simulate("flat", house="european", spins=37, exact=True)
    >>> round(solved.mean_final, 6), solved.house_edge
    (99.0, Fraction(1, 37))
    """

    _run: Simulated = field(repr=False)

    def trace(self, session: int = 0) -> Trace:
        """One of the seed's sessions, spin by spin. The first is 0."""
        plan, seed = self._run.plan, self.seed or 0
        pockets = draws(plan.house.wheel, seed, whole(session, "The session", 0, MOST_SESSIONS))
        title = f"{self.system}, {f'session {session}' if session else 'the first session'} of seed {seed}"
        return Trace({title: trace_session(Player(plan), pockets, plan.sampled_spins)})

    def sample(self, sessions: int) -> dict[str, np.ndarray[Any, Any]]:
        """The seed's first sessions, played again, as arrays with an entry for each."""
        plan, count = self._run.plan, whole(sessions, "The number of sessions", 1, MOST_SAMPLED)
        batch = engine_for(plan, plan.sampled_spins).play(self.seed or 0, 0, count, plan.sampled_spins)
        return {
            "final": batch.final / 100,
            "spins": batch.spins.copy(),
            "staked": batch.staked / 100,
            "ending": np.array([ending.word for ending in Ending])[batch.ending],
            "drawdown": batch.drawdown / 100,
            "losing_run": batch.losing_run.copy(),
            "hit_maximum": batch.hit_maximum != 0,
        }

    def over_time(self) -> OverTime:
        """The bankroll, and the share of sessions still playing, as the spins go by."""
        return self._run.over_time()

    def _outline(self) -> Outline:
        return outline_of([self._run])


class Sampling(Options, total=False):
    """The options of `simulate`."""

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
    usual = USUAL_SESSIONS if all(plan.translation.source for plan in plans) else USUAL_IN_PYTHON
    sessions = usual if sessions is None else whole(sessions, "--sessions", 1, MOST_SESSIONS)
    threads = min(usable_cores(), MOST_THREADS) if threads is None else whole(threads, "--threads", 1, MOST_THREADS)
    seed = None if seed is None else whole(seed, "--seed", 0, LARGEST_SEED)
    if exact:
        runs = [_solved(plan, seed) for plan in plans]
    else:
        seed = secrets.randbelow(10**9) if seed is None else seed
        limit = plans[0].sampled_spins
        engines = [engine_for(plan, limit) for plan in plans]
        tallies, seconds = run(engines, limit, seed, sessions, threads, Progress(sessions) if progress else None)
        runs = [_sampled(plan, tally, seed, seconds, sessions) for plan, tally in zip(plans, tallies, strict=True)]
    results = [Simulation(**vars(each.figures), _run=each) for each in runs]
    return Comparison(results, partial(outline_of, runs)) if isinstance(system, list | tuple) else results[0]


def _solved(plan: Plan, seed: int | None) -> Simulated:
    """Solving needs no seed, but a trace does."""
    from croupier.lab.exact import exact_over_time, solve  # Only solving needs SciPy, which is slow to load.

    figures = replace(solve(plan), seed=seed)
    assert figures.distribution
    return Simulated(plan, figures, figures.distribution, cache(partial(exact_over_time, plan)))


def _sampled(plan: Plan, tally: Tally, seed: int, seconds: float, wanted: int) -> Simulated:
    figures = replace(estimate(plan, tally), seed=seed, seconds=seconds, interrupted=tally.sessions < wanted)
    finals = tally.counts["final"].spread
    over_time = cache(lambda: sampled_over_time(engine_for(plan, plan.sampled_spins), tally, seed))
    return Simulated(plan, figures, Distribution(finals.values / 100, finals.chances), over_time)
