from collections import Counter
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from croupier import Refusal
from croupier.lab import simulate
from croupier.lab.exact import solve
from croupier.lab.play.draws import ALIAS_SLOTS, SLOT_SHIFT, aliases_of, draws
from croupier.lab.play.outcomes import biased
from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import GeneralEngine
from tests.examples import slow
from tests.lab.evenings import plan_of, played_compiled, played_in_python
from tests.wheels import SINGLE_ZERO


def words(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(
    "bias", ["17=1/25, 20=3.5%", "17 = 1 in 25; 20 = 3,5 %", "17:0.04 20:0,035,", {17: 0.04, "20": Fraction(7, 200)}]
)
def test_a_bias_is_read_as_people_write_it(bias):
    chances = biased(SINGLE_ZERO, bias).chances
    assert (chances["17"], chances["20"], chances["0"]) == (Fraction(1, 25), Fraction(7, 200), Fraction(37, 1400))


@pytest.mark.parametrize(
    ("bias", "cause"),
    [
        ("17", "gives pockets their chances"),
        ("17=3", "from 0 to 1"),
        ("17=-1%", "from 0 to 1"),
        ("17=1/0", "from 0 to 1"),
        ("17=1%, 17=2%", "twice"),
        ("17=60%, 20=50%", "110.00%"),
        ("00=1%", "no 00"),
        ("red=50%", "red"),
        (dict.fromkeys(range(37), 0.01), "37.00%"),
    ],
)
def test_an_impossible_bias_is_refused(bias, cause):
    with pytest.raises(Refusal, match=cause):
        simulate("flat", bias=bias)


@pytest.mark.parametrize("bias", ["17=1/30", "0=0, 5=40%", "36=100%"])
def test_the_alias_table_gives_each_pair_of_pockets_its_chance(bias):
    outcomes, found = biased(SINGLE_ZERO, bias), Counter()
    groups, slots = aliases_of(outcomes)
    for threshold, under, over in slots:
        found.update({under: threshold})
        found.update({over: 2**SLOT_SHIFT - threshold})
    chances = [float(outcomes.chances[first] * outcomes.chances[second]) for first, second in groups]
    for nth, chance in enumerate(chances + [0] * (ALIAS_SLOTS - len(groups))):
        assert found[nth] == pytest.approx(chance * 2**32, abs=1.01 if chance else 0)


def test_equal_chances_keep_a_seeds_spins():
    fair = biased(SINGLE_ZERO, "17=1/37")
    assert list(islice(draws(fair, 1, 0), 20)) == list(islice(draws(SINGLE_ZERO, 1, 0), 20))


@pytest.mark.parametrize("on_zero", ["half", "prison"])
def test_the_edge_is_that_of_the_wheel_played(on_zero):
    options = {"bias": "0=10%, 1=20%", "on_zero": on_zero, "bankroll": 30, "goal": 40, "exact": True}
    for system in ("flat", "follow-the-colour"):
        result = simulate(system, unit=2, **options)
        assert result.expected_cost == pytest.approx(30 - result.mean_final, rel=1e-6)


def test_every_sentence_about_the_edge_follows_the_wheel():
    options = {"house": "european", "bias": "17=1/30", "spins": 40, "exact": True}
    gaining, losing = (words(simulate("flat", on=on, **options)) for on in (17, "red"))
    assert "gains you 8.00" in gaining
    assert "wheel's bias" in gaining
    assert "3.33% for 17." in gaining
    assert "Even on this wheel, the house keeps 1/30" in losing
    assert "whatever is staked" not in gaining + losing + words(simulate(["flat", "paroli"], **options))


@pytest.mark.exhaustive
@pytest.mark.parametrize(("system", "house"), [("martingale", "french"), ("sleeping-dozen", "triple-zero")])
def test_every_engine_draws_the_same_biased_spins(system, house):
    plan = plan_of(system, house=house, bias="0=0, 17=30%, 36=1/50")
    for engine in (engine_for(plan, 70), GeneralEngine(Player(plan))):
        np.testing.assert_array_equal(played_compiled(engine, 3, 200, 70), played_in_python(plan, 3, 200, 70))


@pytest.mark.exhaustive
def test_sampling_a_biased_wheel_agrees_with_solving_it():
    options = {"bias": "17=1/10", "spins": 12, "bankroll": 500}
    exact = simulate("follow-the-neighbours", exact=True, **options)
    sampled = simulate("follow-the-neighbours", seed=1, **options)
    for key in ("expected_cost", "mean_final", "p_ahead"):
        low, high = sampled.intervals[key]
        assert abs(getattr(sampled, key) - getattr(exact, key)) <= high - low, key


@pytest.mark.parametrize("system", ["flat", slow("five-quads")])
def test_an_outcome_can_have_payouts_of_its_own(system):
    house = {"wheel": "single-zero", "zero": "lose", "lucky": {"counts": [0, 37], "pays": {49: 1}}}
    plan = plan_of(system, house=house, on=17 if system == "flat" else None, spins=4)
    solved = solve(plan)
    assert solved.expected_cost == pytest.approx(100 - solved.mean_final)
    assert solved.house_edge == Fraction(-6, 37) if system == "flat" else solved.house_edge < Fraction(1, 37)
    finals = engine_for(plan, 4).play(1, 0, 4_000, 4).final / 100
    assert set(finals) <= set(solved.distribution.finals)
    assert finals.mean() == pytest.approx(solved.mean_final, abs=4 * solved.sd_final / 4_000**0.5)


def test_a_bias_is_taken_from_recorded_spins_only_if_they_show_one(tmp_path):
    options = {"house": "european", "on": 17, "spins": 1, "exact": True}
    spins = np.random.default_rng(1).integers(0, 37, 4_000)
    fair = simulate("flat", bias_from=spins, **options)
    assert (fair.house_edge, fair.bias) == (Fraction(1, 37), None)
    assert "a fair wheel was played" in words(fair)
    spins[::30] = 17
    (tmp_path / "spins.txt").write_text("\n".join(map(str, spins)))
    assert 1 / 30 < simulate("flat", bias_from=tmp_path / "spins.txt", **options).bias["17"] < (spins == 17).mean()
    with pytest.raises(Refusal, match="Choose a house with their wheel"):
        simulate("flat", house="american", bias_from=spins)
