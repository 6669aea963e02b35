from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given

from croupier import Refusal
from croupier.lab import System, simulate
from croupier.lab.exact import chain, elimination, solving, transitions
from croupier.lab.play.draws import Luck
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Player
from tests.examples import examples, slow
from tests.lab.evenings import evenings, options_of, plan_of

KEYS = ("mean_final", "sd_final", "mean_spins", "mean_staked", "p_ruin", "p_goal", "p_ahead", "p_maximum")


def figures(result):
    return [getattr(result, key) for key in KEYS]


@pytest.mark.parametrize(("house", "pockets", "start", "goal"), [("american", 38, 20, 40), slow("european", 37, 7, 50)])
def test_sampling_and_solving_agree_with_the_gamblers_ruin(house, pockets, start, goal):
    win = 18 / pockets
    odds = (1 - win) / win
    p_goal = (odds**start - 1) / (odds**goal - 1)
    spins = (start - goal * p_goal) / (1 - 2 * win)
    exact = simulate("flat", house=house, bankroll=start, goal=goal, exact=True)
    assert (exact.p_goal, exact.p_ruin, exact.mean_spins) == pytest.approx((p_goal, 1 - p_goal, spins), rel=1e-11)
    sampled = simulate("flat", house=house, bankroll=start, goal=goal, sessions=200_000, seed=1)
    assert sampled.p_goal == pytest.approx(p_goal, abs=4 * (p_goal / 200_000) ** 0.5)
    assert sampled.mean_spins == pytest.approx(spins, rel=0.015)


def test_the_gamblers_ruin_over_thousands_of_states():
    result = simulate("flat", house="european", bankroll=4950, goal=5000, exact=True)
    assert result.p_goal == pytest.approx((18 / 19) ** 50, rel=1e-9)


def test_the_known_martingale():
    result = simulate("martingale", house="european", bankroll=1000, spins=1000, max_bet=500, exact=True)
    assert (result.mean_final, result.p_ruin) == pytest.approx((891.0786285086, 0.4685195402498), rel=1e-10)
    assert 1000 - result.mean_final == pytest.approx(result.mean_staked / 37)
    finals, chances = result.distribution.finals, result.distribution.chances
    assert (chances.sum(), finals @ chances) == pytest.approx((1, result.mean_final))


@examples(60)
@given(evenings(longest=4))
def test_solving_equals_playing_out_every_series_of_spins(evening):
    player = Player(plan_of(evening.system, **options_of(evening)))
    shares = {kind[0]: float(sum(map(player.plan.outcomes.chances.get, kind))) for kind in player.referee.kinds}
    finals, totals = Counter(), np.zeros(5)
    for series in product(player.referee.kinds, repeat=evening.spins):
        chance = prod(shares[kind[0]] for kind in series)
        played = player.play(Luck(iter([kind[-1] for kind in series]), None), evening.spins)
        finals[played.final / 100] += chance
        endings = [played.ending is Ending.RUIN, played.ending is Ending.GOAL]
        totals += chance * np.array([played.spins, played.staked / 100, played.hit_maximum, *endings])
    result = simulate(evening.system, exact=True, **options_of(evening))
    solved = result.distribution
    assert dict(zip(solved.finals, solved.chances, strict=True)) == pytest.approx(dict(finals))
    assert [result.mean_spins, result.mean_staked, result.p_maximum, result.p_ruin, result.p_goal] == pytest.approx(
        totals
    )


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("martingale", {"on_zero": "prison", "bankroll": 50, "spins": 60, "max_bet": 10}),
        slow("oscars-grind", {"house": "european", "bankroll": 20, "goal": 30, "max_bet": 3}),
        slow("fibonacci", {"on": "dozen 2", "when_short": "all-in", "bankroll": 40, "goal": 60, "after": "1 black"}),
        ("paroli", {"bankroll": 20}),
        slow("labouchere", {"house": "atlantic-city", "bankroll": 60, "spins": 9}),
    ],
)
def test_sampling_agrees_with_solving(system, options):
    exact, sampled = simulate(system, exact=True, **options), simulate(system, sessions=100_000, seed=2, **options)
    for key in KEYS:
        low, high = sampled.intervals[key]
        assert abs(getattr(sampled, key) - getattr(exact, key)) <= high - low + 1e-9, key
    solved, drawn = exact.over_time(), sampled.over_time()
    shared, ours, theirs = np.intersect1d(solved.spins, drawn.spins, return_indices=True)
    assert len(shared) > 5
    assert drawn.playing[theirs] == pytest.approx(solved.playing[ours], abs=0.01)
    assert drawn.mean[theirs] == pytest.approx(solved.mean[ours], abs=exact.sd_final / 30)
    assert np.median(abs(drawn.percentiles[25][theirs] - solved.percentiles[25][ours])) <= 0.5


@pytest.mark.parametrize("dense", [10_000, 5])
def test_solving_to_the_end_equals_solving_for_very_many_spins(monkeypatch, dense):
    monkeypatch.setattr(elimination, "_DENSE", dense)
    options = {"bankroll": 60, "goal": 100, "max_bet": 20, "exact": True}
    expected = figures(simulate("martingale", spins=10**6, **options))
    assert figures(simulate("martingale", **options)) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("module", "bounds", "options"),
    [
        (chain, {"MOST_STATES": 500}, {}),
        (chain, {"MOST_MOVES": 500}, {}),
        (transitions, {"MOST_QUESTIONS": 10}, {}),
        (solving, {"MOST_WORK": 10**5}, {}),
        (solving, {"MOST_WORK": 10**5}, {"goal": 110, "spins": 100}),
        (elimination, {"_MOST_CUTTING": 0, "_MOST_ITERATING": 0}, {"goal": 200}),
    ],
)
def test_past_any_bound_it_suggests_sampling_and_gives_no_figure(monkeypatch, module, bounds, options):
    for name, bound in bounds.items():
        monkeypatch.setattr(module, name, bound)
    with pytest.raises(Refusal, match=r"too many states.*Leave out --exact"):
        simulate("martingale", exact=True, **options)


def test_sessions_too_long_for_floating_point_are_refused():
    with pytest.raises(Refusal, match="for too long"):
        simulate("flat", bankroll=5, goal=10, after="60 black", exact=True)


def test_a_session_that_may_never_end_is_refused():
    class Watcher(System):
        def stake(self, table):
            return 1 if table.bankroll > 98_00 else 0

    with pytest.raises(Refusal, match="for ever"):
        simulate(Watcher, goal=102, exact=True)


def test_a_system_that_throws_dice_is_not_called_exact():
    dice = np.random.default_rng(1)

    class Whim(System):
        def stake(self, table):
            return int(dice.integers(1, 3))

    with pytest.raises(Refusal, match="two answers"):
        simulate(Whim, exact=True)
