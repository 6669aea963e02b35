"""The two ways in which an audit turns counts into p-values: for one look at a record, or for any number of looks.

An ordinary p-value holds only if the record is tested once. Somebody who tests again after every spin gives luck a new
try each time, and sooner or later accuses any wheel. `Ongoing` uses mixture likelihood ratios (Bayes factors) instead.
On a fair wheel such a ratio is a martingale that starts at 1, so by Ville's inequality the chance that it *ever*
reaches 20 is at most 1 in 20. One over the ratio is therefore a p-value that is valid at all times. The price is that a
real bias takes about two thirds more spins to show:

>>> round(ONCE.rarity([16], 200, 1 / 37), 4), round(ONGOING.rarity([16], 200, 1 / 37), 4)
(0.0001, 0.0333)
"""

import math
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from croupier.lab.auditing.chance import (
    STRENGTHS,
    Chances,
    Counts,
    as_far,
    at_least,
    chi_square,
    clopper_pearson,
    log_bayes_factors,
)


class Method(Protocol):
    """A way to judge counts."""

    least_due: int
    """A test of many cells is made only once each cell is due this many spins."""
    strictness: int
    """An ordinary test would need about as many spins as this method if its level were this many times smaller."""

    def rarity(self, hits: ArrayLike, trials: int, chances: float | Chances, *, both_sides: bool = False) -> float:
        """The p-value of the most striking of several binomial counts, allowing for how many there are."""

    def evenness(self, counts: Counts) -> float:
        """The p-value of counts that should all be equally likely."""

    def independence(self, pairs: Counts) -> float:
        """The p-value of a table of which number followed which."""

    def bounds(self, hits: int, trials: int, miss: float) -> tuple[float, float]:
        """Bounds on the chance behind a count. Each is wrong at most a share `miss` of the time."""


class Once(Method):
    """Exact binomial tests with Bonferroni's correction, and Pearson's chi-square."""

    # Below five to a cell, the chi-square distribution is a poor guide to small p-values.
    least_due, strictness = 5, 1

    def rarity(self, hits: ArrayLike, trials: int, chances: float | Chances, *, both_sides: bool = False) -> float:
        p_values = (as_far if both_sides else at_least)(hits, trials, chances)
        return min(1.0, float(p_values.min()) * p_values.size)

    def evenness(self, counts: Counts) -> float:
        return chi_square(counts)[1]

    def independence(self, pairs: Counts) -> float:
        statistic, freedom = contingency(pairs)
        return float(special.chdtrc(freedom, statistic)) if freedom else 1.0

    def bounds(self, hits: int, trials: int, miss: float) -> tuple[float, float]:
        return clopper_pearson(hits, trials, miss)


class Ongoing(Method):
    """Always-valid tests. An average of martingales is a martingale, so averaging allows for the places looked at."""

    least_due, strictness = 0, 400

    def rarity(self, hits: ArrayLike, trials: int, chances: float | Chances, *, both_sides: bool = False) -> float:
        factors = log_bayes_factors(hits, trials, chances)
        if not both_sides:
            # Leaving out the counts that are too low only makes the average smaller, so the test stays valid.
            factors[np.less(hits, trials * chances)] = -np.inf
        return _p_value(factors)

    def evenness(self, counts: Counts) -> float:
        return _p_value(_log_dirichlet_factors(counts))

    def independence(self, pairs: Counts) -> float:
        return _p_value(_log_dirichlet_factors(pairs).sum(axis=0))

    def bounds(self, hits: int, trials: int, miss: float) -> tuple[float, float]:
        """Robbins's confidence sequence: the chances that a uniform mixture does not beat by a factor of 1/`miss`."""
        floor = special.betaln(hits + 1, trials - hits + 1) + math.log(miss)

        def last_allowed(allowed: float, excluded: float) -> float:
            for _ in range(40):
                middle = (allowed + excluded) / 2
                if special.xlogy(hits, middle) + special.xlog1py(trials - hits, -middle) > floor:
                    allowed = middle
                else:
                    excluded = middle
            return excluded

        seen = hits / max(trials, 1)
        return last_allowed(seen, 0.0), last_allowed(seen, 1.0)


ONCE, ONGOING = Once(), Ongoing()


def contingency(pairs: Counts) -> tuple[float, int]:
    """Pearson's statistic for the independence of a table's rows and columns, and its degrees of freedom."""
    seen = pairs[pairs.any(axis=1)][:, pairs.any(axis=0)]
    due = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    return float(((seen - due) ** 2 / due).sum()), (seen.shape[0] - 1) * (seen.shape[1] - 1)


def _log_dirichlet_factors(counts: Counts) -> Chances:
    """The log Bayes factor of unknown chances against equal ones, for each row of counts and each of `STRENGTHS`."""
    size, totals = counts.shape[-1], counts.sum(axis=-1)[..., np.newaxis]
    cells = special.gammaln(counts[..., np.newaxis] + STRENGTHS) - special.gammaln(STRENGTHS)
    whole = special.gammaln(totals + size * STRENGTHS) - special.gammaln(size * STRENGTHS)
    return np.asarray(cells.sum(axis=-2) - whole + totals * math.log(size))


def _p_value(log_factors: Chances) -> float:
    """One over the average of the Bayes factors, and at most 1."""
    log_average = float(np.logaddexp.reduce(log_factors, axis=None)) - math.log(log_factors.size)
    return math.exp(-max(log_average, 0))
