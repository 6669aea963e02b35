"""How far chance alone can take a count."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

FALSE_ALARMS = 0.05
"""The largest share of fair wheels that an audit accuses, over all its tests."""
_POWER = 0.8
"""A bias counts as one that can be seen if it would be found this often."""


def at_least(hits: ArrayLike, trials: int, chance: float | NDArray[np.float64]) -> NDArray[np.float64]:
    """The chance of that many hits or more."""
    counts = np.asarray(hits, float)
    return np.where(counts > 0, special.betainc(np.maximum(counts, 1), trials - counts + 1, chance), 1.0)


def as_far(hits: ArrayLike, trials: int, chance: float) -> NDArray[np.float64]:
    """The chance of a count so far from what is due, on either side."""
    misses = trials - np.asarray(hits, float)
    return np.asarray(2 * np.minimum(at_least(hits, trials, chance), at_least(misses, trials, 1 - chance))).clip(max=1)


def chi_square(counts: NDArray[np.intp]) -> tuple[float, float]:
    """Pearson's statistic against equal counts, and its p-value."""
    due = counts.mean()
    statistic = float(((counts - due) ** 2).sum() / due)
    return statistic, float(special.chdtrc(len(counts) - 1, statistic))


def band(trials: int, chance: float, misses: float) -> tuple[int, int]:
    """The least and the most hits that chance allows, but for a share `misses` of the time."""
    due, reach = trials * chance, 10 * math.sqrt(trials * chance) + 10
    counts = np.arange(max(0, int(due - reach)), min(trials, int(due + reach)) + 1)
    allowed = counts[as_far(counts, trials, chance) >= misses]
    return int(allowed[0]), int(allowed[-1])


def highest_chance(hits: int, trials: int) -> float:
    """The Clopper-Pearson upper bound on the chance behind a count."""
    return 1.0 if hits == trials else float(special.betaincinv(hits + 1, trials - hits, 1 - FALSE_ALARMS))


def trials_to_see(fair: float, biased: float, level: float) -> int:
    """How many trials a two-sided test at `level` needs, to two figures."""
    spread = special.ndtri(1 - level / 2) * math.sqrt(fair * (1 - fair))
    spread += special.ndtri(_POWER) * math.sqrt(biased * (1 - biased))
    return int(float(f"{(spread / (biased - fair)) ** 2:.2g}"))
