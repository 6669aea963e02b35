"""`simulate`: what a system does on a fair wheel or a biased one, sampled or solved."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, get_args, overload

import numpy as np

from croupier.lab.biasing import BiasSource, chances_played, estimated_bias, wheel_played
from croupier.lab.comparison import Comparison
from croupier.lab.figures import EXTREME_SESSIONS, FEWEST_SESSIONS, Distribution, Figures, Floats, OverTime, Simulated
from croupier.lab.play.best.yardstick import best_chances
from croupier.lab.play.draws import LARGEST_SEED, luck_of
from croupier.lab.play.outcomes import Bias, is_estimated
from croupier.lab.play.plan import MOST_SYSTEMS, Options, Plan, naming
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Player
from croupier.lab.play.trace import trace_session
from croupier.lab.play.varying import Vary, settings_for
from croupier.lab.ranges import whole
from croupier.lab.reports.outline import Outline, Reported, frame
from croupier.lab.reports.simulated import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.reports.varied import named, varied_outline
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.over_time import sampled_over_time
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import run, usable_cores
from croupier.lab.sampling.tally import Tally
from croupier.lab.systems.loading import Named, as_list
from croupier.remark import Remark
from croupier.rules.house_file import DEFAULT_HOUSE
from croupier.rules.library import rules_of
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from pandas import DataFrame

Chosen: TypeAlias = Literal["typical", "best", "worst"]
# A run, and a function that gives the engine with which to play its sessions again.
Found: TypeAlias = tuple[Simulated, Callable[[], Engine]]

MOST_PATHS, LONGEST_PATH = 1_000, 50_000
USUAL_SESSIONS, USUAL_IN_PYTHON = 100_000, 10_000
MOST_SESSIONS, MOST_SAMPLED, MOST_THREADS = 10**12, 10**7, 256
# Sessions are played again to find their extremes, so fewer are used if they would take more spins than this.
_EXTREME_SPINS = 100_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Simulation(Figures, Reported):
    """What a system does. `str()` says it in words, and docs/systems.md describes each field.

    >>> solved = simulate("flat", house="european", spins=37, exact=True)
    >>> round(solved.mean_final, 6), solved.house_edge
    (99.0, Fraction(1, 37))
    """

    _run: Simulated = field(repr=False)
    _engine: Callable[[], Engine] = field(repr=False)

    def trace(self, session: int | Chosen = 0) -> Trace:
        """One of the seed's sessions, spin by spin: by its number from 0, or a typical one, the best or the worst.

        Those are chosen by their final bankrolls, among as many of the first sessions as can be played in a moment.
        """
        plan, seed = self._run.plan, self.seed or 0
        number = (
            self._chosen(session) if session in get_args(Chosen) else whole(session, "The session", 0, MOST_SESSIONS)
        )
        system = named(self) if self.varied else self.system
        title = Remark("trace.session" if number else "trace.first_session", system=system, number=number, seed=seed)
        return Trace({title: trace_session(Player(plan), luck_of(plan.outcomes, seed, number), plan.sampled_spins)})

    def paths(self, sessions: int = 5) -> list[Floats]:
        """The bankroll of each of the seed's first sessions, at the start and after each spin, up to 50,000 spins."""
        return self._run.paths(whole(sessions, "The number of sessions", 1, MOST_PATHS))

    def sample(self, sessions: int) -> dict[str, np.ndarray[Any, Any]]:
        """The seed's first sessions, played again, as arrays with an entry for each."""
        plan, count = self._run.plan, whole(sessions, "The number of sessions", 1, MOST_SAMPLED)
        batch = self._engine().play(self.seed or 0, 0, count, plan.sampled_spins)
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
        engine = Engine(Player(plan, quick=True)) if self.exact else self._engine()
        count = min(max(int(engine.spins_a_second / 4 / (self.mean_spins + 5)), 5), self.sessions or 1_000, 10**6)
        order = np.argsort(engine.play(self.seed or 0, 0, count, plan.sampled_spins).final, kind="stable")
        return int(order[0 if which == "worst" else -1 if which == "best" else count // 2])

    def _outline(self) -> Outline:
        return outline_of([self._run])


class Sampling(Options, total=False):
    """The options of `simulate`, apart from `vary`."""

    sessions: int | None
    seed: int | None
    threads: int | None
    exact: bool | Literal["quick"]
    progress: bool | Callable[[int, int], object]
    bias: Bias | None
    bias_from: BiasSource | None


@overload
def simulate(system: Named, /, *, vary: None = None, **options: Unpack[Sampling]) -> Simulation: ...
@overload
def simulate(system: Named, /, *, vary: Vary, **options: Unpack[Sampling]) -> Comparison[Simulation]: ...
@overload
def simulate(
    system: list[Named] | tuple[Named, ...], /, *, vary: Vary | None = None, **options: Unpack[Sampling]
) -> Comparison[Simulation]: ...
def simulate(
    system: Named | Sequence[Named],
    /,
    *,
    sessions: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    exact: bool | Literal["quick"] = False,
    progress: bool | Callable[[int, int], object] = True,
    bias: Bias | None = None,
    bias_from: BiasSource | None = None,
    vary: Vary | None = None,
    **options: Unpack[Options],
) -> Simulation | Comparison[Simulation]:
    """Play a system many times, or with `exact`, solve it. It is given by its name, its file or its class.

    The options are those of `croupier simulate`, such as `house="european", bankroll=1000, max_bet=500`. A list of
    systems, or `vary`, gives a `Comparison` of results on the same spins.

    >>> goals = simulate("martingale", house="european", spins=60, vary={"goal": [110, 130]}, exact=True)
    >>> [(each.varied, round(each.p_goal, 3)) for each in goals]
    [({'goal': 110}, 0.831), ({'goal': 130}, 0.374)]
    >>> simulate("flat", house="european", on=17, bias={17: 1 / 30}, spins=1, exact=True).house_edge
    Fraction(-1, 5)

    Ctrl-C while sampling returns what was done, marked as `interrupted`. `progress` may be a function, which is told
    the sessions done and wanted. With `exact="quick"` solving has a tenth of its bounds, and so refuses at once.
    """
    if bias_from is not None:
        if bias is not None:
            raise Refusal("conflicting_options.bias")
        bias = estimated_bias(bias_from, rules_of(options.get("house", DEFAULT_HOUSE)))
    settings = list(settings_for(as_list(system), vary or {}, bias, options))
    plans = [setting.plan for setting in settings]
    sessions = None if sessions is None else whole(sessions, "--sessions", 1, MOST_SESSIONS)
    threads = min(usable_cores(), MOST_THREADS) if threads is None else whole(threads, "--threads", 1, MOST_THREADS)
    seed = None if seed is None else whole(seed, "--seed", 0, LARGEST_SEED)
    if exact:
        found = [_solved(plan, seed, 0.1 if exact == "quick" else 1, len(plans), bool(vary)) for plan in plans]
    else:
        found = _sampled(plans, secrets.randbelow(10**9) if seed is None else seed, sessions, threads, progress)
    results = []
    for (simulated, engine), (plan, varied), best in zip(found, settings, best_chances(plans), strict=True):
        figures = replace(simulated.figures, varied=varied or None, bias=chances_played(plan), p_goal_best=best)
        doubts = plan.system.doubts(plan.bankroll, cannot_start=not figures.mean_spins)
        figures = replace(figures, warnings=(*figures.warnings, *doubts))
        wheel = None if bias is None else wheel_played(plan, estimated=bias_from is not None or is_estimated(bias))
        results.append(
            Simulation(**vars(figures), _run=simulated._replace(figures=figures, wheel=wheel), _engine=engine)
        )
    if not (vary or isinstance(system, list | tuple)):
        return results[0]
    return Comparison(results, partial(varied_outline if vary else outline_of, [each._run for each in results]))


def _solved(plan: Plan, seed: int | None, effort: float, among: int, is_varied: bool) -> Found:
    """Solving needs no seed, but a trace does."""
    from croupier.lab.exact import exact_over_time, solve  # Only solving needs SciPy, which is slow to load.

    with naming(plan.system, among):
        # The table of varied settings shows none of the percentiles that take longest, so they share one's effort.
        figures = replace(solve(plan, effort, 1 / among if is_varied else 1), seed=seed)
    assert figures.distribution
    over_time, paths = cache(partial(exact_over_time, plan)), partial(_paths, plan, seed or 0)
    engine = cache(partial(engine_for, plan, plan.sampled_spins, seed or 0))
    return Simulated(plan, figures, figures.distribution, over_time, paths), engine


def _sampled(
    plans: list[Plan], seed: int, sessions: int | None, threads: int, progress: bool | Callable[[int, int], object]
) -> list[Found]:
    engines = []
    for plan in plans:
        with naming(plan.system, len(plans)):
            # Many settings of one system share the time for the check.
            share = min(MOST_SYSTEMS / len(plans), 1)
            engines.append(engine_for(plan, plan.sampled_spins, seed, sessions or USUAL_SESSIONS, share))
    sessions = sessions or (USUAL_SESSIONS if all(each.compiled for each in engines) else USUAL_IN_PYTHON)
    with closing(Progress()) as bar:
        tell = progress if callable(progress) else bar.show if progress else None
        tallies, seconds = run(engines, seed, sessions, threads, tell)
    return [_estimated(each, tally, seed, seconds, sessions) for each, tally in zip(engines, tallies, strict=True)]


def _estimated(engine: Engine, tally: Tally, seed: int, seconds: float, wanted: int) -> Found:
    plan, warnings = engine.plan, [engine.warning] if engine.warning else []
    if engine.compiled and engine.in_python > max(tally.sessions // 100, 10):
        warnings.append(Remark("simulation.partly_in_python", count=engine.in_python, system=plan.system.name))
    affordable = max(_EXTREME_SPINS * tally.sessions // (tally.sums["spins"].total + 1), FEWEST_SESSIONS)
    extremes = engine.extremes(seed, min(tally.sessions, EXTREME_SESSIONS, affordable), plan.sampled_spins)
    figures = estimate(plan, tally, extremes)
    figures = replace(
        figures,
        seed=seed,
        seconds=seconds,
        interrupted=tally.sessions < wanted,
        warnings=(*warnings, *figures.warnings),
    )
    finals = tally.counts["final"].spread
    distribution, over_time = Distribution(finals.values / 100, finals.chances), partial(sampled_over_time, engine)
    simulated = Simulated(
        plan, figures, distribution, cache(partial(over_time, tally, seed)), partial(_paths, plan, seed)
    )
    return simulated, lambda: engine


def _paths(plan: Plan, seed: int, sessions: int) -> list[Floats]:
    player, limit = Player(plan, quick=True), min(plan.sampled_spins, LONGEST_PATH)
    return [np.array(player.bankrolls(luck_of(plan.outcomes, seed, nth), limit)) / 100 for nth in range(sessions)]
