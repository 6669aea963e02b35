from collections import Counter
from itertools import islice, pairwise

import pytest
from scipy.stats import chisquare

from croupier.lab.play.draws import digits, draws
from tests.wheels import WHEELS


@pytest.mark.parametrize("base", [37, 38])
def test_every_series_of_digits_comes_from_equally_many_words(base):
    found = Counter(tuple(digits(word, base, bits=14, count=2)) for word in range(1 << 14))
    del found[()]
    assert len(found) == base**2
    assert set(found.values()) == {(1 << 14) // base**2}


@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_successive_spins_and_successive_sessions_are_unrelated(wheel):
    within = list(islice(draws(wheel, 1, 0), 40_000))
    across = [next(draws(wheel, 1, session)) for session in range(40_000)]
    for spins in (within, across):
        pairs = Counter(pairwise(spins))
        assert len(pairs) == len(wheel.pockets) ** 2
        assert chisquare(list(pairs.values())).pvalue > 0.001
