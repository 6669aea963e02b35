"""What is found out about a system on a fair wheel, by sampling or by solving. docs/systems.md describes each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from croupier.lab.spread import Floats

Interval: TypeAlias = tuple[float, float]

BANDS = (5, 25, 50, 75, 95)
MOST_MARKS = 60


@dataclass(frozen=True, eq=False)
class Distribution:
    """Each final bankroll that can occur, ascending, and its chance."""

    finals: Floats
    chances: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Figures:
    """The fields are the keys of `croupier simulate --json`."""

    system: str
    exact: bool
    house_edge: Fraction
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
    distribution: Distribution | None = field(default=None, repr=False)
    intervals: Mapping[str, Any] | None = field(default=None, repr=False)
    sessions: int | None = None
    total_spins: int | None = None
    seed: int | None = None
    seconds: float | None = field(default=None, repr=False)
    interrupted: bool = field(default=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class OverTime:
    """After each of `spins`: the bankroll's `mean` and `percentiles`, and the share of sessions still `playing`.

    A session that has ended keeps its final bankroll, and a stake in prison counts for half.
    """

    spins: Floats
    mean: Floats
    percentiles: Mapping[int, Floats]
    playing: Floats


def marks(horizon: int) -> list[int]:
    """Evenly spaced spins, from 0 to the horizon."""
    return sorted({horizon * nth // MOST_MARKS for nth in range(MOST_MARKS + 1)})
