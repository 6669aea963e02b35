"""The audit accuses few fair wheels, finds planted faults, and says what it can rule out."""

import re
from itertools import pairwise

import numpy as np
import pytest

from croupier.lab import Spins, audit
from croupier.lab.auditing.evidence import evidence_of, spins_needed
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import RED
from tests.examples import slow
from tests.lab.auditing.wheels import signature, spin
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO, WHEELS

WHEEL = SINGLE_ZERO


def failed(result):
    return {test.name: test.found for test in result.tests if test.p_value < 0.05 / len(result.tests)}


@pytest.mark.parametrize(("count", "wheel"), [slow(100, WHEEL), (1000, DOUBLE_ZERO), slow(8000, WHEEL)])
def test_about_one_fair_wheel_in_twenty_is_accused_and_no_more(count, wheel):
    results = [audit(spin(count, seed, wheel)) for seed in range(600)]
    accused = [result for result in results if result.finding in ("bias", "dependence")]
    assert accused == [result for result in results if result.overall_p_value < 0.05]
    assert 0.02 <= len(accused) / len(results) <= 0.05
    assert sum(bool(result.warnings) for result in results) <= 0.01 * len(results)


@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_a_bias_in_a_pocket_is_found_and_named(wheel):
    result = audit(spin(10_000, wheel=wheel, favours=["17"], by=1.4))
    assert result.finding == "bias"
    assert f"These spins show a bias: 17 came up {result.counts['17']} times" in result.verdict


def test_a_bias_in_a_sector_is_found_where_no_one_pocket_shows_it():
    result = audit(spin(10_000, favours=WHEEL.around("0", 4), by=1.09))
    assert result.finding == "bias"
    assert "one pocket" not in failed(result)
    assert "the 9 pockets from 12 to 4" in result.verdict


def test_a_bias_in_an_even_chance_is_found():
    result = audit(spin(10_000, favours=RED, by=1.05))
    red = sum(result.counts[pocket] for pocket in RED)
    black = result.spins - red - result.counts["0"]
    assert f"Even chances: red {red:,}; black {black:,};" in str(result)
    assert f"red came up {red:,} times, and black {black:,} times" in result.verdict


def test_a_dealer_who_throws_alike_is_found():
    chance = np.random.default_rng(0)
    steps = np.where(chance.random(5000) < 0.03, 5, chance.integers(37, size=5000))
    result = audit(Spins(WHEEL, (steps.cumsum() % 37).astype(np.uint8)))
    assert result.finding == "dependence"
    assert "5 clockwise from the last number" in failed(result)["distances"]


def test_a_signature_that_is_spread_over_some_pockets_is_found_85_times_in_100():
    found = [failed(evidence_of(signature(2000, seed))).get("distances", "") for seed in range(100)]
    assert sum("clockwise from the last number, give or take" in each for each in found) >= 85


@pytest.mark.parametrize(
    ("spins", "worth"),
    [
        (spin(20_000, favours=["17"], by=1.5), "That beats the house: betting on 17 would have gained"),
        (spin(20_000, favours=["17"], by=0.6), "betting on every pocket but 17 still loses"),
        (spin(20_000, favours=WHEEL.around("0", 4), by=1.15), "beats the house: betting on those 9 pockets"),
        (spin(40_000, favours=WHEEL.around("0", 6), by=1.04), "still open: betting on those 13 pockets"),
        (spin(400_000, favours=RED, by=1.01), "does not beat the house: even on these spins, betting on red still"),
        (spin(400_000, favours=RED, by=1.02), "Only where zero takes half the stake would it have gained"),
        (signature(5000), "That beats the house: betting on the 9 pockets around that distance"),
    ],
    ids=["hot", "cold", "sector", "unproven", "colour", "partage", "signature"],
)
def test_the_verdict_says_whether_the_finding_beats_the_house(spins, worth):
    assert worth in audit(spins).verdict


def test_colours_that_streak_are_found():
    pockets = list(spin(5000))
    for at in range(0, 5000, 8):
        pockets[at : at + 8] = sorted(pockets[at : at + 8], key=RED.__contains__)
    assert failed(audit(pockets))["streaks"].startswith("red or black repeated")


def test_one_number_that_follows_another_is_found():
    pockets = list(spin(20_000))
    pockets = [after if before != "4" or at % 4 else "29" for at, (before, after) in enumerate(pairwise(pockets))]
    assert "pairs" in failed(audit(pockets))


def test_too_few_spins_are_called_so_with_the_number_that_it_would_take():
    result = audit(spin(300))
    assert result.finding == "too-few-spins"
    assert "300 spins are too few" in result.verdict
    assert f"about {spins_needed(37, 1 / 36):,} spins to see a pocket that only just beats the house" in result.verdict


@pytest.mark.exhaustive
def test_the_spins_that_it_asks_for_find_the_bias_about_four_times_in_five():
    needed = spins_needed(37, 1 / 30)
    results = (audit(spin(needed, seed, favours=["8"], by=37 / 30)) for seed in range(150))
    assert 0.7 <= sum("one pocket" in failed(result) for result in results) / 150 <= 0.9


@pytest.mark.exhaustive
def test_the_bias_that_is_ruled_out_is_seldom_there():
    results = (audit(spin(1000, seed, favours=["8"], by=2)) for seed in range(300))
    assert 0.01 <= sum(result.highest_chance < 2 / 37 for result in results) / 300 <= 0.05


def test_enough_spins_rule_out_a_profit():
    results = [audit(spin(3_000_000, seed)) for seed in range(3)]
    assert "no-bias-found" in {result.finding for result in results}
    assert all("no one number can be backed at a profit" in result.verdict for result in results)


@pytest.mark.parametrize("count", [1, 2, 5, 50, 500, 50_000])
def test_no_wheel_is_called_fair(count):
    verdict = audit(spin(count)).verdict
    assert not re.search("fair|unbiased", verdict)
    assert "rule out" in verdict


def test_no_spins_are_refused():
    with pytest.raises(Refusal, match="at least one spin"):
        audit([])
