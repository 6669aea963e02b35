"""A bet is picked on half of the spins and judged on the rest, and estimates are shrunk toward a fair wheel."""

import random

import numpy as np
import pytest
from scipy import stats

from croupier import House
from croupier.lab import audit
from croupier.lab.auditing.bets import bets_on
from croupier.lab.auditing.shrinking import shrunk_chances
from croupier.rules.wheel import RED
from tests.examples import slow
from tests.lab.auditing.wheels import spin
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO, WHEELS


def said(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(("house", "wheel"), [("european", SINGLE_ZERO), slow("american", DOUBLE_ZERO)])
def test_every_bet_that_can_be_picked_is_notation_and_pays_as_the_rules_say(house, wheel):
    house = House.load(house)
    for bet in bets_on(wheel).values():
        chips = int(bet.covers.sum()) if bet.name.startswith("neighbours") else 1
        slip = house.slip(f"{chips} on {bet.name}")
        won, lost = (wheel.pockets[index] for index in (bet.covers.argmax(), bet.covers.argmin()))
        assert [float(slip.settle(each).returned) for each in (won, lost)] == pytest.approx([chips * bet.returns, 0])


@pytest.mark.exhaustive
@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_at_most_one_fair_wheel_in_twenty_is_given_an_edge(wheel):
    records = [spin(2000, seed, wheel) for seed in range(200)]
    assert sum(audit(each).holdout.confirmed for each in records) <= 10
    assert sum(len(set(shrunk_chances(each).values())) > 1 for each in records) <= 10


def test_a_pocket_that_comes_half_again_as_often_is_confirmed_nine_times_in_ten():
    holdouts = [audit(spin(20_000, seed, favours=["17"], by=1.5)).holdout for seed in range(20)]
    assert sum(each.confirmed and each.bet == "17" for each in holdouts) >= 18


def test_the_figures_of_a_confirmed_edge():
    spins = spin(20_000, favours=["17"], by=1.5)
    result, hits = audit(spins), list(spins)[10_000:].count("17")
    holdout, chance = result.holdout, (1 + result.holdout.shrunk_edge) / 36
    assert holdout.edge == pytest.approx(36 * hits / 10_000 - 1)
    assert holdout.interval == pytest.approx([36 * end - 1 for end in stats.binomtest(hits, 10_000).proportion_ci()])
    assert 0.25 < holdout.shrunk_edge <= holdout.edge
    shares = np.linspace(0, 0.05, 5001)
    growth = chance * np.log1p(35 * shares) + (1 - chance) * np.log1p(-shares)
    assert holdout.kelly == pytest.approx(shares[growth.argmax()], abs=1e-5)
    assert holdout.p_behind == pytest.approx(stats.binom.cdf(27, 1000, chance))
    assert "So the edge is confirmed" in said(result)


def test_the_second_half_has_no_say_in_the_pick():
    first, second = spin(5000, favours=["4"], by=2), spin(5000, 1, favours=["17"], by=3)
    holdout = audit([*first, *second]).holdout
    assert (holdout.bet, holdout.confirmed, holdout.kelly) == ("4", False, None)


def test_a_tilted_wheel_is_played_by_neighbours():
    holdout = audit(spin(20_000, 3, favours=SINGLE_ZERO.around("17", 4), by=1.15)).holdout
    assert (holdout.bet, holdout.confirmed) == ("neighbours 17 by 4", True)
    assert holdout.shrunk_edge == pytest.approx(1.15 * 36 / 37 - 1, abs=0.03)


def test_an_open_question_says_how_many_spins_would_tell():
    result = audit(spin(500))
    assert result.holdout.spins_needed > 500
    assert f"about {result.holdout.spins_needed:,} spins to confirm" in said(result)


def test_a_record_pasted_twice_confirms_nothing():
    spins = list(spin(400))
    result = audit(spins * 2)
    assert result.holdout.interval[0] > 0
    assert not result.holdout.confirmed
    assert len(set(shrunk_chances(spin(400)).values())) == 1


def test_a_lucky_second_half_confirms_nothing_where_the_tests_find_no_bias():
    result = audit(random.Random(12).choices(range(37), k=300))
    assert result.holdout.interval[0] > 0
    assert (result.finding, result.holdout.confirmed) == ("too-few-spins", False)
    assert "No edge is confirmed even so" in said(result)


def test_a_growing_record_is_not_given_an_edge_that_its_tests_do_not_bear_out():
    spins = [*spin(60), *["17"] * 2, *spin(30, 1), "17", "4", "17", *spin(60, 2), *["17", "5", "17", "9", "17", "8"]]
    spins += [*spin(20, 3), "17", "30", "17", "2", "17", "3", "17"]
    once, ongoing = audit(spins).holdout, audit(spins, ongoing=True).holdout
    assert (once.confirmed, ongoing.confirmed, ongoing.interval) == (True, False, once.interval)


def test_a_tally_has_no_holdout_and_one_spin_no_bet():
    assert audit({"17": 3, "4": 1}).holdout is None
    assert audit([17]).holdout.bet is None


@pytest.mark.parametrize(("favours", "by"), [(["17"], 1.5), (["17", "4", "30"], 1.3), (RED, 1.06)])
def test_shrunk_chances_are_far_nearer_the_truth_than_the_counts_are(favours, by):
    spins = spin(20_000, favours=favours, by=by)
    favoured = np.isin(SINGLE_ZERO.pockets, list(favours))
    truth = np.where(favoured, by / 37, (1 - by / 37 * favoured.sum()) / (~favoured).sum())
    shrunk, counted = (np.array(list(each.values())) for each in (shrunk_chances(spins), audit(spins).counts))
    assert shrunk.sum() == pytest.approx(1)
    assert ((shrunk - truth) ** 2).sum() < ((counted / 20_000 - truth) ** 2).sum() / 2
    assert (shrunk[~favoured] < 1 / 36).all()
