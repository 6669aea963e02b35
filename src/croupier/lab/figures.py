"""What sampling and solving both find out about a plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from croupier.lab.spread import Floats

Interval: TypeAlias = tuple[float, float]

# How many of a figure's own units make one as it is reported: money is counted in cents.
SCALES = {"final": 100, "drawdown": 100, "losing_run": 1}
BANDS = (5, 25, 50, 75, 95)
MOST_MARKS = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class Figures:
    """Named as the keys of `croupier simulate --json`, which docs/systems.md describes."""

    mean_final: float
    sd_final: float
    mean_spins: float
    mean_staked: float
    p_ruin: float
    p_goal: float
    p_ahead: float
    p_maximum: float
    p_cut_off: float
    percentiles: Mapping[str, Mapping[int, float]] = field(repr=False)
    outcomes: Floats = field(repr=False)
    """Each final bankroll that occurs, ascending."""
    chances: Floats = field(repr=False)
    """The chance of each outcome."""
    resolution: float = field(default=0.01, repr=False)
    """The step to which outcomes and drawdowns are rounded down: a cent, unless they were too many to keep apart."""
    intervals: Mapping[str, Interval] = field(default_factory=dict, repr=False)
    percentile_intervals: Mapping[str, Mapping[int, Interval]] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False)
class Course:
    """Sessions over time. After each of `spins`: the bankroll's mean and bands, and the share playing.

    A session that has ended keeps its final bankroll, and a stake in prison counts for half.
    """

    spins: Floats
    mean: Floats
    bands: Mapping[int, Floats]
    playing: Floats


def marks(horizon: int) -> list[int]:
    """Evenly spaced spins, from 0 to the horizon."""
    return sorted({horizon * nth // MOST_MARKS for nth in range(MOST_MARKS + 1)})
