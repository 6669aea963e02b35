"""A record that is audited again as it grows gets tests that stay valid however often they are asked."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from croupier.lab import audit
from croupier.lab.auditing.chance import log_bayes_factors
from croupier.lab.auditing.evidence import evidence_of, spins_needed
from croupier.lab.auditing.methods import ONCE, ONGOING
from tests.lab.auditing.wheels import signature, spin


def is_ever_accused(spins, method, every):
    looks = (evidence_of(spins[:end], method) for end in range(every, len(spins) + 1, every))
    return any(look.finding in ("bias", "dependence") for look in looks)


@pytest.mark.exhaustive
def test_at_most_one_fair_wheel_in_twenty_is_ever_accused_while_300_spins_are_tapped_in():
    wheels = [spin(300, seed) for seed in range(40)]
    assert sum(is_ever_accused(each, ONGOING, every=5) for each in wheels) <= 2
    # The ordinary tests fail this, on the same looks.
    assert sum(is_ever_accused(each, ONCE, every=5) for each in wheels) > 4


@pytest.mark.parametrize(("trials", "chance"), [(1, 1 / 37), (300, 1 / 37), (2000, 0.5)])
def test_a_bayes_factor_averages_one_on_a_fair_wheel(trials, chance):
    hits = np.arange(trials + 1)
    log_chances = stats.binom.logpmf(hits, trials, chance)[:, np.newaxis]
    assert np.exp(log_chances + log_bayes_factors(hits, trials, chance)).sum(axis=0) == pytest.approx(1)


def test_the_evidence_of_unevenness_is_the_true_likelihood_ratio():
    # Three spins alike on a wheel of two pockets, under a symmetric beta prior of each strength.
    strengths = 2.0 ** np.arange(18)
    ratios = 8 * stats.betabinom.pmf(3, 3, strengths, strengths)
    assert ONGOING.evenness(np.array([3, 0])) == pytest.approx(1 / ratios.mean())


@pytest.mark.parametrize(("hits", "trials"), list(product((0, 9, 40), (40, 5000))))
def test_bounds_that_hold_at_all_times_are_wider(hits, trials):
    (low, high), (once_low, once_high) = (method.bounds(hits, trials, 0.05) for method in (ONGOING, ONCE))
    assert 0 <= low <= once_low < once_high <= high <= 1
    assert high - low < 4 * (once_high - once_low)


def test_real_faults_are_still_found():
    assert audit(spin(1000, favours=["17"], by=3), ongoing=True).finding == "bias"
    assert audit(signature(4000), ongoing=True).finding == "dependence"


@pytest.mark.exhaustive
def test_the_spins_that_it_asks_for_find_the_bias_about_four_times_in_five():
    needed = spins_needed(37, 1 / 30, ONGOING)
    found = [evidence_of(spin(needed, seed, favours=["8"], by=37 / 30), ONGOING).finding for seed in range(80)]
    assert 0.7 <= found.count("bias") / len(found) <= 0.92


def test_the_command_takes_the_option(croupier, tmp_path):
    spins = spin(300, favours=["17"], by=2.5, seed=2)
    (path := tmp_path / "spins.txt").write_text(" ".join(spins))
    once, ongoing = (croupier("audit", path, "--json", *more).json for more in ((), ("--ongoing",)))
    assert (once["ongoing"], ongoing["ongoing"]) == (False, True)
    assert once["overall_p_value"] < ongoing["overall_p_value"] == audit(spins, ongoing=True).overall_p_value
