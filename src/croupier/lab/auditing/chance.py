"""The binomial arithmetic behind an audit: p-values, confidence bounds, Bayes factors and sample sizes."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Counts: TypeAlias = NDArray[np.intp]
Chances: TypeAlias = NDArray[np.float64]

FALSE_ALARMS = 0.05
"""The largest share of fair wheels that an audit accuses, over all its tests."""
_POWER = 0.8
"""A sample is large enough to show a bias if the bias would be found this often."""
STRENGTHS = 2.0 ** np.arange(18)
"""The strengths of the priors that are mixed. Strength `s` expects a count to stray by about 1/sqrt(s) of its due."""


def at_least(hits: ArrayLike, trials: int, chance: float | Chances) -> Chances:
    """The chance of that many hits or more."""
    counts = np.asarray(hits, float)
    return np.where(counts > 0, special.betainc(np.maximum(counts, 1), trials - counts + 1, chance), 1.0)


def as_far(hits: ArrayLike, trials: int, chance: float | Chances) -> Chances:
    """The two-sided p-value: the chance of a count so far from what is due, on either side."""
    misses = trials - np.asarray(hits, float)
    return np.asarray(2 * np.minimum(at_least(hits, trials, chance), at_least(misses, trials, 1 - chance))).clip(max=1)


def chi_square(counts: Counts) -> tuple[float, float]:
    """Pearson's statistic against equal counts, and its p-value."""
    due = counts.mean()
    statistic = float(((counts - due) ** 2).sum() / due)
    return statistic, float(special.chdtrc(len(counts) - 1, statistic))


def band(trials: int, chance: float, misses: float) -> tuple[int, int]:
    """The range of hits that a count falls outside of at most a share `misses` of the time."""
    due, reach = trials * chance, 10 * math.sqrt(trials * chance) + 10
    counts = np.arange(max(0, int(due - reach)), min(trials, int(due + reach)) + 1)
    allowed = counts[as_far(counts, trials, chance) >= misses]
    return int(allowed[0]), int(allowed[-1])


def clopper_pearson(hits: int, trials: int, miss: float) -> tuple[float, float]:
    """Exact bounds on the chance behind a count. Each bound is wrong at most a share `miss` of the time."""
    lowest = special.betaincinv(hits, trials - hits + 1, miss) if hits else 0.0
    highest = special.betaincinv(hits + 1, trials - hits, 1 - miss) if hits < trials else 1.0
    return float(lowest), float(highest)


def log_bayes_factors(hits: ArrayLike, trials: int, chance: ArrayLike) -> Chances:
    """The log of how much likelier a count is if its chance is unknown than if it is exactly `chance`.

    The unknown chance has a beta prior around `chance`. The result has a last axis for each of `STRENGTHS`.
    """
    won, fair = (np.asarray(each, float)[..., np.newaxis] for each in (hits, chance))
    against = STRENGTHS * (1 - fair) / fair
    if_unknown = special.betaln(STRENGTHS + won, against + trials - won) - special.betaln(STRENGTHS, against)
    return np.asarray(if_unknown - won * np.log(fair) - (trials - won) * np.log1p(-fair))


def trials_to_see(fair: float, biased: float, level: float) -> int:
    """How many trials a two-sided test at `level` needs to tell the two chances apart, to two significant figures."""
    spread = special.ndtri(1 - level / 2) * math.sqrt(fair * (1 - fair))
    spread += special.ndtri(_POWER) * math.sqrt(biased * (1 - biased))
    return int(float(f"{(spread / (biased - fair)) ** 2:.2g}"))
