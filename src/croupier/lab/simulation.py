"""`simulate`: a system on a fair wheel, sampled or solved."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Unpack, overload

import numpy as np

from croupier.lab.comparison import Comparison
from croupier.lab.figures import Figures, OverTime
from croupier.lab.play.draws import LARGEST_SEED, draws
from croupier.lab.play.plan import Options, make_plans, whole
from croupier.lab.play.session import Ending, Player
from croupier.lab.play.trace import trace_session
from croupier.lab.reports.outline import Outline, Reported
from croupier.lab.reports.simulated import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.sampling.engines import engine_for
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import usable_cores
from croupier.lab.study import Study, sampled, solved
from croupier.lab.systems.loading import Named, listed

USUAL_SESSIONS, USUAL_IN_PYTHON = 100_000, 10_000
MOST_SESSIONS, MOST_SAMPLED, MOST_THREADS = 10**12, 10**7, 256


@dataclass(frozen=True, eq=False, kw_only=True)
class Simulation(Figures, Reported):
    """What a system does on a fair wheel. `str()` says it in words, and docs/systems.md describes each field."""

    _study: Study = field(repr=False)

    def trace(self, session: int = 0) -> Trace:
        """One of the seed's sessions, spin by spin. The first is 0."""
        plan, seed = self._study.plan, self._study.seed
        pockets = draws(plan.house.wheel, seed, whole(session, "The session", 0, MOST_SESSIONS))
        title = f"{self.system}, {f'session {session}' if session else 'the first session'} of seed {seed}"
        return Trace({title: trace_session(Player(plan), pockets, plan.sampled_spins)})

    def sample(self, sessions: int) -> dict[str, np.ndarray[Any, Any]]:
        """The seed's first sessions, played again, as arrays with an entry for each."""
        plan, count = self._study.plan, whole(sessions, "The number of sessions", 1, MOST_SAMPLED)
        batch = engine_for(plan, plan.sampled_spins).play(self._study.seed, 0, count, plan.sampled_spins)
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
        return self._study.over_time

    def _outline(self) -> Outline:
        return outline_of([self._study])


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
    usual = USUAL_SESSIONS if all(plan.translation.source for plan in plans) else USUAL_IN_PYTHON
    sessions = usual if sessions is None else whole(sessions, "--sessions", 1, MOST_SESSIONS)
    threads = min(usable_cores(), MOST_THREADS) if threads is None else whole(threads, "--threads", 1, MOST_THREADS)
    seed = None if seed is None else whole(seed, "--seed", 0, LARGEST_SEED)
    if exact:
        studies = [solved(plan, seed) for plan in plans]
    else:
        seed = secrets.randbelow(10**9) if seed is None else seed
        studies = sampled(plans, seed, sessions, threads, Progress(sessions) if progress else None)
    results = [Simulation(**vars(study.figures), _study=study) for study in studies]
    return Comparison(results, partial(outline_of, studies)) if isinstance(system, list | tuple) else results[0]
