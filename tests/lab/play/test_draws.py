from collections import Counter
from itertools import islice, pairwise

import pytest
from scipy.stats import chisquare

from croupier.lab.play.draws import BITS, DIGITS, GAMMA, draws, mix, seed_key
from tests.wheels import WHEELS


def digits(fraction, base, bits=BITS, count=DIGITS):
    """The first digits of a fraction of so many bits, or none if it is one of the few that would bias them."""
    found = []
    for _ in range(count):
        digit, fraction = divmod(fraction * base, 1 << bits)
        found.append(digit)
    return found if fraction >= (1 << bits) % base**count else []


@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_the_spins_are_the_digits_of_the_words(wheel):
    words = [mix((mix(seed_key(5)) + nth * GAMMA) % 2**64) for nth in range(1, 5_000)]
    spins = [wheel.pockets[digit] for word in words for digit in digits(word >> 12, len(wheel.pockets))]
    assert len(spins) < DIGITS * len(words)
    assert list(islice(draws(wheel, 5, 0), len(spins))) == spins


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
