from collections import Counter
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

from croupier.lab import follow, replay, replaying, simulate
from croupier.lab.play.draws import draws, luck_of
from croupier.lab.play.graph import Graph
from croupier.lab.play.outcomes import Lucky, pocket_of
from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import GeneralEngine, TableEngine, WalkingEngine
from croupier.rules.house_file import load_house
from tests.examples import slow
from tests.game.party import Party
from tests.lab.evenings import plan_of, played_compiled, played_in_python
from tests.rules.reference import LUCKY_WEIGHTS

# A pocket is lucky about half the time, sometimes at less than the usual odds, and a zero sends stakes to prison.
OFTEN = {"wheel": "double-zero", "zero": "prison", "second_zero": "halve"}
OFTEN |= {"lucky": {"counts": [0, 38], "pays": {1: 2, 35: 1, 60: 3, 10000: 1}}}


def test_a_seeds_lucky_numbers_have_their_chances_and_leave_its_pockets_alone():
    lucky, plain = (plan_of("flat", house=house, on=17).outcomes for house in ("lucky", "european"))
    spins = list(islice(draws(lucky, 1, 0), 40_000))
    assert list(map(pocket_of, spins[:100])) == list(islice(draws(plain, 1, 0), 100))
    odds = Counter(each.odds if isinstance(each, Lucky) else None for each in spins)
    chances = {None: 34 / 37} | {each: 3 / 37 * weight / 100 for each, weight in LUCKY_WEIGHTS.items()}
    assert chisquare([odds[each] for each in chances], [len(spins) * each for each in chances.values()]).pvalue > 0.001
    by_pocket = Counter((pocket_of(each), isinstance(each, Lucky)) for each in spins)
    table = [[by_pocket[pocket, is_lucky] for is_lucky in (False, True)] for pocket in lucky.pockets]
    assert chi2_contingency(table).pvalue > 0.001


def test_one_spin_is_solved_exactly():
    result = simulate("flat", house="lucky", on=17, spins=1, exact=True)
    squares = 34 * 30**2 + 3 * sum(weight * (odds + 1) ** 2 for odds, weight in LUCKY_WEIGHTS.items()) / 100
    assert result.house_edge == Fraction(1, 37)
    assert result.sd_final == pytest.approx((squares / 37**2 - (36 / 37) ** 2) ** 0.5)


def test_a_system_is_paid_as_at_a_real_table():
    house = load_house(OFTEN)
    party, system = Party(house), follow("flat", house=OFTEN, on="1 on 00; 2 on 17; 3 on 17/20", bankroll=1000)
    guest, paid = party.join(), set()
    for pocket in ["17", "00", "20"] * 8:
        party.bet(guest, str(system.slip))
        party.play(pocket)
        numbers = party.table.result.lucky.numbers
        system.saw(pocket, lucky=numbers)
        paid.add(numbers.get(pocket))
        assert party.worth(guest) == system.bankroll * 100
    assert len(paid) > 3


def test_the_best_play_counts_on_lucky_numbers():
    """With 1 in hand and one spin, only a lucky number that pays 99 to 1 or more reaches 100."""
    terms, chance = {"house": "lucky", "bankroll": 1, "goal": 100, "spins": 1, "exact": True}, 3 * 0.4 / 37**2
    assert simulate("best", **terms).p_goal == pytest.approx(chance)
    assert simulate("flat", on="red", **terms).p_goal_best == pytest.approx(chance)


@pytest.mark.exhaustive
def test_a_bet_that_cannot_be_lucky_keeps_the_fastest_engine():
    assert type(engine_for(plan_of("martingale", house="lucky"), 100)) is TableEngine


@pytest.mark.parametrize(
    ("system", "options"),
    [
        slow("martingale", {"house": "lucky", "on": "orphelins"}),
        slow("paroli", {"on": "1 on 00; 2 on 17; 3 on red", "after": "2 black", "when_short": "all-in"}),
        slow("dalembert", {"on": "1 on 0; 1 on red", "bias": "0=20%"}),
        slow("follow-the-neighbours", {}),
        slow("james-bond", {"bias": "0=20%"}),
        slow("hot-numbers", {}),
    ],
)
def test_every_engine_pays_the_same_lucky_numbers(system, options):
    plan = plan_of(system, **{"house": OFTEN, "bankroll": 500} | options)
    expected, engines = played_in_python(plan, 3, 60, 70), [GeneralEngine(Player(plan), optimised=False)]
    if system != "hot-numbers":
        engines.append(WalkingEngine(Player(plan), Graph(plan), 70))
    for engine in engines:
        np.testing.assert_array_equal(played_compiled(engine, 3, 60, 70), expected)
    quick = Player(plan, quick=True)
    assert [quick.play(luck_of(plan.outcomes, 3, nth), 70).final for nth in range(60)] == expected[0].tolist()


@pytest.mark.exhaustive
def test_a_replay_draws_them_from_its_seed_and_says_so(monkeypatch):
    def played(seed):
        return replay("flat", [17, 4] * 200, house="lucky", on=17, spins=7, repeat=True, seed=seed)

    first = played(1)
    assert "drawn at random from --seed 1" in first.warnings[-1]
    lucky = [spin for spin in first.trace() if spin.returned > 30]
    assert lucky
    assert all(spin.result == f"won, lucky at {spin.returned - 1:.0f} to 1" for spin in lucky)
    assert first.final == 100 + sum(spin.returned - spin.stake for spin in first.trace()) != played(2).final
    monkeypatch.setattr(replaying, "MOST_IN_PYTHON", 0)
    monkeypatch.setattr(replaying, "Player", lambda *_plan, **_options: None)
    assert played(1).sessions == first.sessions
