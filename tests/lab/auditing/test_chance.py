"""The arithmetic of chance, against SciPy's own tests."""

import numpy as np
import pytest
from scipy import stats

from croupier.lab.auditing.chance import as_far, at_least, band, chi_square, clopper_pearson


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (0, 200), (3, 200), (14, 200), (27_400, 1_000_000)])
def test_a_counts_chances_and_bound(hits, trials):
    more, fewer = (stats.binomtest(hits, trials, 1 / 37, side) for side in ("greater", "less"))
    assert at_least(hits, trials, 1 / 37) == pytest.approx(more.pvalue)
    assert as_far(hits, trials, 1 / 37) == pytest.approx(min(1, 2 * min(more.pvalue, fewer.pvalue)))
    assert clopper_pearson(hits, trials, 0.05) == pytest.approx((more.proportion_ci().low, fewer.proportion_ci().high))


def test_chi_square():
    counts = np.random.default_rng(0).multinomial(900, [1 / 38] * 38)
    assert chi_square(counts) == pytest.approx(tuple(stats.chisquare(counts)))


@pytest.mark.parametrize("trials", [1, 40, 500, 10_000_000])
def test_the_band_leaves_out_no_more_than_it_says_on_either_side(trials):
    least, most = band(trials, 1 / 37, 0.002)
    counts = stats.binom(trials, 1 / 37)
    assert counts.cdf(least - 1) < 0.001 <= counts.cdf(least)
    assert counts.sf(most) < 0.001 <= counts.sf(most - 1)
