"""`simulate`: a system on a fair wheel, sampled or solved."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, get_args, overload

import numpy as np

from croupier.lab.comparison import Comparison
from croupier.lab.figures import Distribution, Figures, Floats, OverTime, Simulated
from croupier.lab.play.draws import LARGEST_SEED, luck_of
from croupier.lab.play.plan import Options, Plan, make_plans, whole
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Player
from croupier.lab.play.trace import trace_session
from croupier.lab.reports.outline import Outline, Reported, frame
from croupier.lab.reports.simulated import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.sampling.engines import Engine, engine_for, obstacle_to
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.over_time import sampled_over_time
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import run, usable_cores
from croupier.lab.sampling.tally import Tally
from croupier.lab.systems.loading import Named, as_list
from croupier.remark import Remark

if TYPE_CHECKING:
    from pandas import DataFrame

Chosen: TypeAlias = Literal["typical", "best", "worst"]

MOST_PATHS, LONGEST_PATH = 1_000, 50_000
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

    def trace(self, session: int | Chosen = 0) -> Trace:
        """One of the seed's sessions, spin by spin: by its number from 0, or a typical one, the best or the worst.

        Those are chosen by their final bankrolls, among as many of the first sessions as can be played in a moment.
        """
        plan, seed = self._run.plan, self.seed or 0
        number = (
            self._chosen(session) if session in get_args(Chosen) else whole(session, "The session", 0, MOST_SESSIONS)
        )
        title = f"{self.system}, {f'session {number}' if number else 'the first session'} of seed {seed}"
        return Trace({title: trace_session(Player(plan), luck_of(plan.house.wheel, seed, number), plan.sampled_spins)})

    def paths(self, sessions: int = 5) -> list[Floats]:
        """The bankroll of each of the seed's first sessions, at the start and after each spin, up to 50,000 spins."""
        return self._run.paths(whole(sessions, "The number of sessions", 1, MOST_PATHS))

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

    def to_frame(self) -> "DataFrame":
        """`over_time()` for pandas, with a row for each number of spins."""
        over_time = self.over_time()
        bands = {f"{rank}%": band for rank, band in over_time.percentiles.items()}
        return frame(
            {"spins": over_time.spins.astype(int), "mean": over_time.mean, **bands, "playing": over_time.playing}
        )

    def _chosen(self, which: object) -> int:
        plan = self._run.plan
        engine = Engine(Player(plan)) if self.exact else engine_for(plan, plan.sampled_spins)
        count = min(max(int(engine.spins_a_second / 4 / (self.mean_spins + 5)), 5), self.sessions or 1_000, 10**6)
        order = np.argsort(engine.play(self.seed or 0, 0, count, plan.sampled_spins).final, kind="stable")
        return int(order[0 if which == "worst" else -1 if which == "best" else count // 2])

    def _outline(self) -> Outline:
        return outline_of([self._run])


class Sampling(Options, total=False):
    """The options of `simulate`."""

    sessions: int | None
    seed: int | None
    threads: int | None
    exact: bool | Literal["quick"]
    progress: bool | Callable[[int, int], object]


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
    exact: bool | Literal["quick"] = False,
    progress: bool | Callable[[int, int], object] = True,
    **options: Unpack[Options],
) -> Simulation | Comparison[Simulation]:
    """Play a system, given by name, file or class, many times; or with `exact`, solve it. A list of them is compared.

    The options are those of `croupier simulate`, such as `house="european", bankroll=1000, max_bet=500`. Ctrl-C while
    sampling returns what was done, marked as `interrupted`. `progress` may be a function, which is told the sessions
    done and wanted. With `exact="quick"` solving has a tenth of its bounds, and so refuses at once.
    """
    plans = make_plans(as_list(system), **options)
    usual = USUAL_IN_PYTHON if any(map(obstacle_to, plans)) else USUAL_SESSIONS
    sessions = usual if sessions is None else whole(sessions, "--sessions", 1, MOST_SESSIONS)
    threads = min(usable_cores(), MOST_THREADS) if threads is None else whole(threads, "--threads", 1, MOST_THREADS)
    seed = None if seed is None else whole(seed, "--seed", 0, LARGEST_SEED)
    if exact:
        runs = [_solved(plan, seed, 0.1 if exact == "quick" else 1) for plan in plans]
    else:
        seed = secrets.randbelow(10**9) if seed is None else seed
        limit = plans[0].sampled_spins
        engines = [engine_for(plan, limit) for plan in plans]
        with closing(Progress(sessions)) as bar:
            tell = progress if callable(progress) else bar.show if progress else None
            tallies, seconds = run(engines, limit, seed, sessions, threads, tell)
        runs = [_sampled(each, tally, seed, seconds, sessions) for each, tally in zip(engines, tallies, strict=True)]
    results = [Simulation(**vars(each.figures), _run=each) for each in runs]
    return Comparison(results, partial(outline_of, runs)) if isinstance(system, list | tuple) else results[0]


def _solved(plan: Plan, seed: int | None, effort: float) -> Simulated:
    """Solving needs no seed, but a trace does."""
    from croupier.lab.exact import exact_over_time, solve  # Only solving needs SciPy, which is slow to load.

    figures = replace(solve(plan, effort), seed=seed)
    assert figures.distribution
    return Simulated(
        plan, figures, figures.distribution, cache(partial(exact_over_time, plan)), partial(_paths, plan, seed or 0)
    )


def _sampled(engine: Engine, tally: Tally, seed: int, seconds: float, wanted: int) -> Simulated:
    plan = engine.plan
    figures = replace(estimate(plan, tally), seed=seed, seconds=seconds, interrupted=tally.sessions < wanted)
    if engine.compiled and engine.in_python > max(tally.sessions // 100, 10):
        wording = (
            "{count} sessions of {system} were played in plain Python, since its values outgrew the compiled code."
        )
        slow = Remark("partly_in_python", wording, count=f"{engine.in_python:,}", system=plan.system.name)
        figures = replace(figures, warnings=(*figures.warnings, slow))
    finals = tally.counts["final"].spread
    over_time = cache(lambda: sampled_over_time(engine_for(plan, plan.sampled_spins), tally, seed))
    return Simulated(
        plan, figures, Distribution(finals.values / 100, finals.chances), over_time, partial(_paths, plan, seed)
    )


def _paths(plan: Plan, seed: int, sessions: int) -> list[Floats]:
    player, limit = Player(plan), min(plan.sampled_spins, LONGEST_PATH)
    return [np.array(player.bankrolls(luck_of(plan.house.wheel, seed, nth), limit)) / 100 for nth in range(sessions)]
