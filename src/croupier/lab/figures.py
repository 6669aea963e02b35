"""What is found out about a system: by sampling, by solving or by replaying. docs/systems.md describes each field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from croupier.lab.play.plan import Plan
from croupier.lab.play.trace import Session
from croupier.remark import Remark

Array: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Interval: TypeAlias = tuple[float, float]

PERCENTILES, BANDS = (1, 5, 25, 50, 75, 95, 99), (5, 25, 50, 75, 95)
MOST_MARKS = 60
# The percentiles of these come from the first sessions alone, so that the engines need not track them for all.
EXTREMES, EXTREME_SESSIONS = ("largest_stake", "peak", "lowest"), 20_000
# A smaller sample says nothing of a mean or a percentile, so their intervals are all that is possible.
FEWEST_SESSIONS = 10
# Rounding must not carry a percentile that falls exactly between two values on to the higher.
_SLACK = 1 - 1e-12


@dataclass(frozen=True, eq=False)
class Spread:
    """A distribution over whole numbers. Its `values` ascend, and each has a weight above zero."""

    values: Array
    weights: Floats

    @classmethod
    def of(cls, values: Array, weights: Floats) -> "Spread":
        """From values in any order, with repeats."""
        distinct, places = np.unique(values, return_inverse=True)
        summed = np.bincount(places, weights).astype(np.float64)
        return cls(distinct[summed > 0], summed[summed > 0])

    @property
    def chances(self) -> Floats:
        return self.weights / float(self.weights.sum())

    def at(self, shares: Any) -> Array:
        """For each share, the least value that so large a share does not exceed."""
        reached = np.cumsum(self.weights)
        places = np.searchsorted(reached, np.clip(shares, 0, 1) * reached[-1] * _SLACK)
        return np.asarray(self.values[places])

    def moment(self, order: int) -> float:
        """The central moment of that order."""
        chances = self.chances
        return float((chances * (self.values - (chances * self.values).sum()) ** order).sum())


@dataclass(frozen=True, eq=False)
class Distribution:
    """Each final bankroll that can occur, ascending, and its chance."""

    finals: Floats
    chances: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Figures:
    """What a system does, sampled or solved. The fields are the keys of `croupier simulate --json`."""

    system: str
    exact: bool
    house_edge: Fraction
    expected_cost: float
    mean_final: float
    sd_final: float
    mean_spins: float
    mean_staked: float
    p_ruin: float
    p_goal: float
    p_stopped: float
    p_ahead: float
    p_maximum: float
    p_cut_off: float
    percentiles: Mapping[str, Mapping[int, float]] = field(repr=False)
    p_goal_best: float | None = None
    distribution: Distribution | None = field(default=None, repr=False)
    intervals: Mapping[str, Any] | None = field(default=None, repr=False)
    sessions: int | None = None
    total_spins: int | None = None
    extremes_from: int | None = field(default=None, repr=False)
    seed: int | None = None
    varied: Mapping[str, int | float] | None = None
    bias: Mapping[str, float] | None = field(default=None, repr=False)
    seconds: float | None = field(default=None, repr=False)
    interrupted: bool = field(default=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class OverTime:
    """The state of all sessions as the spins go by.

    After each of `spins` it has the bankroll's `mean` and `percentiles`, and the share of sessions still `playing`.
    A session that has ended keeps its final bankroll, and a stake in prison counts for half.
    """

    spins: Floats
    mean: Floats
    percentiles: Mapping[int, Floats]
    playing: Floats


class Simulated(NamedTuple):
    """All that the report on a simulation is made from. `over_time` may take a simulation of its own.

    `paths` gives the bankroll, spin by spin, of so many of the seed's first sessions. `wheel` says which wheel was
    played, if a biased one was asked for.
    """

    plan: Plan
    figures: Figures
    distribution: Distribution
    over_time: Callable[[], OverTime]
    paths: Callable[[int], list[Floats]]
    wheel: Remark | None = None


@dataclass(frozen=True)
class FairWheel:
    """The same play on `trials` fair series of as many spins: the shares that ended no lower, and no higher."""

    trials: int
    p_as_good: float
    p_as_bad: float
    interval: Interval
    """The 95% confidence interval of `p_as_good`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ReplayFigures:
    """A system on recorded spins. The fields are the keys of `croupier replay --json`."""

    system: str
    final: Decimal
    spins: int
    staked: Decimal
    spins_bet: int
    house_edge: Fraction
    expected_cost: float
    sessions: tuple[Session, ...] = field(repr=False)
    fair_wheel: FairWheel | None = field(repr=False)
    read: str = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)
    passed_over: tuple[str, ...] = field(repr=False)


class Replayed(NamedTuple):
    """All that the report on a replay is made from.

    `offered` counts the recorded spins. `fair_finals` is how the same play ended on fair wheels, in cents, if it could
    be tried. `bankrolls` gives the start and each spin, with each session's net carried into the next. `audited` gives
    what an audit of the same spins accuses the wheel of, if anything.
    """

    plan: Plan
    figures: ReplayFigures
    offered: int
    repeat: bool
    fair_finals: Array | None
    bankrolls: Callable[[], Floats]
    audited: Callable[[], list[Remark]]


def marks(horizon: int) -> list[int]:
    """Evenly spaced spins, from 0 to the horizon."""
    return sorted({horizon * nth // MOST_MARKS for nth in range(MOST_MARKS + 1)})
