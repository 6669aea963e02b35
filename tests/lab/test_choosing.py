"""The plain, compiled and exact engines and a real table, held to one another for systems that choose their bets."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from croupier import Refusal
from croupier.lab import simulate
from croupier.lab.figures import PERCENTILES, Spread
from croupier.lab.play.draws import Luck, dice, luck_of, with_luck
from croupier.lab.play.referee import Ending
from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import Engine, GeneralEngine
from tests.examples import examples
from tests.lab.choosers import play_at_a_table, sittings, tabled_players
from tests.lab.evenings import plan_of, played_compiled, played_in_python
from tests.lab.steps_player import steps_players

pure_players = steps_players() | tabled_players(dice=False)
players = pure_players | tabled_players(dice=True)
seeds = st.integers(0, 2**64 - 1)


def with_many_zeros(wheel, seed, count):
    """Left to chance, few sessions would put a second zero on a stake in prison."""
    return np.random.default_rng(seed).choice([*wheel.pockets, *wheel.zeros * 9], count).tolist()


@examples(40)
@given(players, sittings(longest=30), seeds)
def test_the_referee_agrees_with_a_real_table_to_the_cent(player, sitting, seed):
    pockets = with_many_zeros(sitting.house.wheel, seed, sitting.spins)
    at_a_table = play_at_a_table(player, sitting, iter(pockets), dice(seed, 0), outcomes := [])
    luck = Luck(iter(outcomes), dice(seed, 0))
    played = Player(plan_of(player.system(), **sitting.options())).play(luck, sitting.spins)
    assert (*played[:3], played.ending.word) == at_a_table


@pytest.mark.exhaustive
@examples(70)
@given(players, sittings(), seeds)
def test_the_kernels_agree_with_python_in_all_and_with_a_real_table(player, sitting, seed):
    plan, wheel = plan_of(player.system(), **sitting.options()), sitting.house.wheel
    in_python = played_in_python(plan, seed, 15, sitting.spins)
    for engine in (engine_for(plan, sitting.spins), GeneralEngine(Player(plan))):
        np.testing.assert_array_equal(played_compiled(engine, seed, 15, sitting.spins), in_python)
        np.testing.assert_array_equal(
            engine.extremes(seed, 15, sitting.spins), Engine(Player(plan)).extremes(seed, 15, sitting.spins)
        )
    if sitting.house.lucky:
        return  # A table draws its own lucky numbers. The test above holds Python to one on those.
    final, spins, staked, *_, ending, _ = in_python[:, 0]
    assert (final, spins, staked, Ending(ending).word) == play_at_a_table(player, sitting, *luck_of(wheel, seed, 0))


@pytest.mark.exhaustive
@examples(30)
@given(steps_players() | tabled_players(dice=True), sittings(), seeds)
def test_the_kernel_replays_session_after_session_as_python_does(player, sitting, seed):
    plan, wheel = plan_of(player.system(), **sitting.options()), sitting.house.wheel
    pockets = with_many_zeros(wheel, seed, 150)
    places = np.array([wheel.pockets.index(pocket) for pocket in pockets], np.uint8)
    replayed = GeneralEngine(Player(plan), replaying=True).replay(places, seed, 0, 200, sitting.spins)
    coming, left = with_luck(plan.outcomes, iter(pockets), seed, 0), len(pockets)
    for nth, played in enumerate(replayed):
        assert played == Player(plan).play(Luck(coming, dice(seed, nth)), min(sitting.spins, left))
        left -= played.spins
    assert not left or not replayed[-1].spins


@examples(40)
@given(players, sittings(longest=40), seeds)
def test_a_quick_player_agrees_with_the_referee(player, sitting, seed):
    plan = plan_of(player.system(), **sitting.options())
    pockets, quick = with_many_zeros(sitting.house.wheel, seed, sitting.spins), Player(plan, quick=True)
    for play in (Player.play, Player.bankrolls):
        found, expected = (
            play(each, Luck(with_luck(plan.outcomes, iter(pockets), seed, 0), dice(seed, 0)), sitting.spins)
            for each in (quick, Player(plan))
        )
        assert found == expected


def check_against_every_series(player, sitting, *, quick=False):
    """Every series must be equally likely, so the house may have no lucky numbers."""
    plan, pockets = plan_of(player.system(), **sitting.options()), sitting.house.wheel.pockets
    game = Player(plan, quick=quick)
    sessions = [game.play(Luck(iter(series), None), sitting.spins) for series in product(pockets, repeat=sitting.spins)]
    result, every = simulate(player.system(), exact=True, **sitting.options()), np.array(sessions)
    finals = {final / 100: count / len(sessions) for final, count in Counter(every[:, 0].tolist()).items()}
    assert dict(zip(result.distribution.finals, result.distribution.chances, strict=True)) == pytest.approx(finals)
    _, spins, staked, drawdown, losing_run, hit_maximum, ending, due, _, largest_stake, peak, lowest = every.T
    found = [
        result.mean_spins,
        100 * result.mean_staked,
        result.p_maximum,
        result.p_goal,
        result.p_ruin,
        result.p_stopped,
    ]
    counted = [spins, staked, hit_maximum, ending == Ending.GOAL, ending == Ending.RUIN, ending == Ending.STOPPED]
    assert found == pytest.approx([each.mean() for each in counted])
    assert float(result.house_edge) == pytest.approx(float(plan.edge(int(due.sum()), int(staked.sum()))))
    extremes = {"drawdown": drawdown, "largest_stake": largest_stake, "peak": peak, "lowest": lowest}
    for name, values, scale in [
        *((name, values, 100) for name, values in extremes.items()),
        ("losing_run", losing_run, 1),
    ]:
        ranked = Spread.of(values, np.ones(len(values))).at(np.array(PERCENTILES) / 100) / scale
        assert list(result.percentiles[name].values()) == ranked.tolist()


@examples(12)
@given(pure_players, sittings(longest=2, lucky=False))
def test_solving_equals_playing_out_every_pair_of_spins(player, sitting):
    check_against_every_series(player, sitting)


@pytest.mark.exhaustive
@examples(12)
@given(steps_players(), sittings(longest=3, lucky=False))
def test_solving_equals_playing_out_every_three_spins(player, sitting):
    """There are over 50,000 series, so they go to the quick player, which is held to the referee above."""
    check_against_every_series(player, sitting, quick=True)


@pytest.mark.exhaustive
@examples(15)
@given(pure_players, sittings(longest=7))
def test_sampling_agrees_with_solving(player, sitting):
    try:
        exact = simulate(player.system(), exact="quick", **sitting.options())
    except Refusal as refusal:
        # A window of past numbers has 37 times as many states with each spin.
        assume(refusal.code != "too_many_states")
        raise
    sampled = simulate(player.system(), sessions=20_000, seed=1, threads=1, **sitting.options())
    for key in (
        "mean_final",
        "mean_spins",
        "mean_staked",
        "expected_cost",
        "p_ruin",
        "p_goal",
        "p_stopped",
        "p_maximum",
    ):
        low, high = sampled.intervals[key]
        assert abs(getattr(sampled, key) - getattr(exact, key)) <= 1.5 * (high - low) + 1e-9, key
