"""A plan on a fair wheel, sampled or solved: all that a `Simulation` and its report are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from croupier.lab.figures import Distribution, Figures, OverTime
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.engines import engine_for
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.over_time import sampled_over_time
from croupier.lab.sampling.progress import Progress
from croupier.lab.sampling.running import run
from croupier.lab.sampling.tally import Tally


@dataclass(frozen=True, eq=False)
class Study:
    """A plan that was solved has no `tally`. Only solving needs SciPy, so `exact` is imported late."""

    plan: Plan
    figures: Figures
    tally: Tally | None = None

    @property
    def seed(self) -> int:
        """Solving needs no seed, but a trace does."""
        return self.figures.seed or 0

    @cached_property
    def distribution(self) -> Distribution:
        if self.tally:
            finals = self.tally.counts["final"].spread
            return Distribution(finals.values / 100, finals.chances)
        assert self.figures.distribution
        return self.figures.distribution

    @cached_property
    def over_time(self) -> OverTime:
        if self.tally:
            return sampled_over_time(engine_for(self.plan, self.plan.sampled_spins), self.tally, self.seed)
        from croupier.lab.exact import exact_over_time

        return exact_over_time(self.plan)


def solved(plan: Plan, seed: int | None) -> Study:
    from croupier.lab.exact import solve

    return Study(plan, replace(solve(plan), seed=seed))


def sampled(plans: Sequence[Plan], seed: int, sessions: int, threads: int, progress: Progress | None) -> list[Study]:
    """The plans differ only in their systems, and all play the same sessions."""
    limit = plans[0].sampled_spins
    tallies, seconds = run([engine_for(plan, limit) for plan in plans], limit, seed, sessions, threads, progress)
    interrupted = tallies[0].sessions < sessions
    return [
        Study(plan, replace(estimate(plan, tally), seed=seed, seconds=seconds, interrupted=interrupted), tally)
        for plan, tally in zip(plans, tallies, strict=True)
    ]
