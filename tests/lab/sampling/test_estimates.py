from functools import cache

import numpy as np
import pytest

from croupier.lab import simulate
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.estimates import estimate
from croupier.lab.sampling.tally import Tally
from tests.lab.evenings import plan_of

KEYS = ("mean_final", "sd_final", "mean_spins", "mean_staked", "expected_cost", "p_ruin", "p_ahead", "p_maximum")


def deep(bankroll):
    return {"house": "european", "bankroll": bankroll, "max_bet": 10**7}


@cache
def solved(bankroll):
    return simulate("martingale", exact=True, **deep(bankroll))


@pytest.mark.exhaustive
@pytest.mark.parametrize("bankroll", [10**5, 10**7])
@pytest.mark.parametrize(("sessions", "seeds"), [(200, 200), (1_000, 200), (100_000, 40)])
def test_with_a_deep_bankroll_each_interval_holds_the_truth_about_19_times_in_20(bankroll, sessions, seeds):
    plan, truth = plan_of("martingale", **deep(bankroll)), solved(bankroll)
    engine, weights = engine_for(plan, 100), np.ones(sessions, np.int64)
    tallies = [Tally().adding(engine.begin(seed, 0, sessions, 100), weights, plan, True) for seed in range(seeds)]
    extremes = [engine.extremes(seed, min(sessions, 2_000), 100) for seed in range(seeds)]
    runs = [estimate(plan, *found).intervals for found in zip(tallies, extremes, strict=True)]
    held = {key: [run[key][0] <= getattr(truth, key) <= run[key][1] for run in runs] for key in KEYS}
    for name, ranks in truth.percentiles.items():
        for rank, value in ranks.items():
            held[name, rank] = [low <= value <= high for low, high in (run["percentiles"][name][rank] for run in runs)]
    # Three standard errors short of 95%.
    assert {key: np.mean(each) for key, each in held.items() if np.mean(each) < 0.95 - 0.65 / seeds**0.5} == {}
    assert np.mean(held["mean_final"]) >= 0.95


def test_a_sample_that_missed_the_rare_loss_claims_no_profit():
    result = simulate("martingale", seed=1, **deep(10**7))
    low, high = result.intervals["mean_final"]
    assert low < 10**7 - 37 < 10**7 < result.mean_final < high
    assert "This sample was lucky" in str(result)
    assert "gains you" not in str(result)


@pytest.mark.parametrize("system", ["flat", "martingale"])
def test_an_ordinary_interval_is_little_wider_than_the_normal_one(system):
    result = simulate(system, sessions=1_000, seed=1)
    low, high = result.intervals["mean_final"]
    assert 1 <= (high - low) / (3.92 * result.sd_final / 1_000**0.5) < 1.2


def test_a_ruin_that_was_not_seen_widens_the_stakes_little():
    result = simulate("paroli", sessions=200, seed=1)
    low, high = result.intervals["mean_staked"]
    assert 1 <= (high - low) / (3.92 * result.sample(200)["staked"].std(ddof=1) / 200**0.5) < 1.5


def test_one_session_says_nothing_of_the_mean():
    result = simulate("flat", sessions=1, seed=1)
    assert result.intervals["mean_final"][0] == 0
    assert result.intervals["mean_final"][1] >= 100
    assert "interval" not in str(result)
