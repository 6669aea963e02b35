import io
import re
from decimal import Decimal
from itertools import islice

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from croupier import Refusal
from croupier.lab import System, read_spins, replay, replaying, simulate
from croupier.lab.play.draws import Luck, draws
from croupier.lab.play.session import Player
from croupier.lab.replaying import _replayed, fair_finals
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.spins.given import as_spins
from croupier.rules.wheel import RED
from tests.examples import examples
from tests.lab.auditing.wheels import spin
from tests.lab.compiling import compare_in_python
from tests.lab.evenings import evenings, options_of, plan_of, traced
from tests.lab.gambler import play_at_a_table
from tests.wheels import SINGLE_ZERO

WIN, LOSS = 1, 2


def stakes(system, spins, **options):
    return [line.stake for line in traced(system, spins, **options)]


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("flat", [1, 1, 1, 1, 1, 1, 1, 1]),
        ("martingale", [1, 2, 4, 8, 1, 1, 1, 1]),
        ("grand-martingale", [1, 3, 7, 15, 1, 1, 1, 1]),
        ("dalembert", [1, 2, 3, 4, 3, 2, 1, 1]),
        ("fibonacci", [1, 1, 2, 3, 1, 1, 1, 1]),
        ("paroli", [1, 1, 1, 1, 2, 4, 1, 2]),
        ("1-3-2-6", [1, 1, 1, 1, 3, 2, 6, 1]),
        ("oscars-grind", [1, 1, 1, 1, 2, 1, 1, 1]),
        ("labouchere", [5, 6, 7, 8, 8, 8, 4, 5]),
    ],
)
def test_the_stakes_of_each_system(system, expected):
    assert stakes(system, [LOSS] * 3 + [WIN] * 5) == expected


@examples(150)
@given(
    evenings(longest=25), st.lists(st.sampled_from(["0", "0", "1", "2", "17", "20", "32"]), min_size=25, max_size=25)
)
def test_spins_full_of_zeros_play_as_at_a_real_table(evening, spins):
    assume(evening.house.wheel.zeros)
    at_a_table = play_at_a_table(evening, iter(spins), outcomes := [])
    played = Player(plan_of(evening.system, **options_of(evening))).play(Luck(iter(outcomes), None), evening.spins)
    assert played[:3] == at_a_table


def test_prison_holds_the_system_still_and_is_surrendered_at_the_end():
    result = replay("martingale", [LOSS, 0, 0, WIN, 0], on_zero="prison")
    lines = result.trace()
    assert [(line.stake, line.result) for line in lines] == [
        (1, "lost"),
        (2, "in prison"),
        (0, "in prison"),
        (0, "freed"),
        (2, "in prison"),
    ]
    assert (result.final, result.spins, result.spins_bet) == (Decimal("98.00"), 5, 3)


def test_a_zero_breaks_the_run_that_is_waited_for():
    staked = stakes("martingale", [2, 0, 2, 2, 2, 0, 1, 2, 1], after="2 black", house="european")
    assert staked == [0, 0, 0, 0, 1, 2, 4, 0, 0]


def test_repeat_starts_afresh_after_each_ending_and_adds_up_the_nets():
    result = replay("martingale", [WIN, LOSS, LOSS, LOSS, WIN, LOSS], bankroll=3, goal=4, repeat=True)
    assert [(each.final, each.ending) for each in result.sessions] == [
        (4, "goal"),
        (0, "ruin"),
        (4, "goal"),
        (2, "spins"),
    ]
    assert (result.final, result.spins, result.staked) == (1, 6, 8)
    assert [line.spin for line in result.trace()] == [1, 2, 3, 4, 5, 6]
    assert re.findall("session (.):", str(result.trace())) == ["1", "2", "3", "4"]


def test_the_charted_bankroll_carries_each_net_into_the_next_session():
    plan = plan_of("martingale", bankroll=3, goal=4)
    spins = read_spins(io.BytesIO(b"1 2 4 3 2"))
    assert _replayed(plan, spins, True, 0, ()).bankrolls().tolist() == [3, 4, 3, 1, 2, 1]


def test_with_repeat_spins_limits_each_session():
    assert [each.spins for each in replay("flat", [WIN] * 7, spins=3, repeat=True).sessions] == [3, 3, 1]


def test_repeat_refuses_a_session_that_would_never_use_a_spin():
    with pytest.raises(Refusal, match="cannot cover the first stake"):
        replay("labouchere", [WIN], bankroll=4, repeat=True)


def test_spins_of_the_other_wheel():
    with pytest.raises(Refusal, match="--house american"):
        replay("flat", [1, "00"])
    assert replay("flat", [1, 2], house="american").warnings == ()
    assert "no 00" in replay("flat", [1, 2] * 100, house="american").warnings[0]


def test_one_session_is_placed_among_fair_wheels_at_its_true_rank():
    result = replay("martingale", [WIN, LOSS] * 20)
    truth = simulate("martingale", spins=40, exact=True).distribution
    assert result.fair_wheel.p_as_good == pytest.approx(
        truth.chances[truth.finals >= float(result.final)].sum(), abs=0.02
    )


def test_repeated_sessions_are_compared_with_fair_series_of_the_same_length():
    # However sessions are cut, flat stakes make this 100 even bets.
    finals = fair_finals(engine_for(plan_of("flat", house="european", bankroll=5, goal=8), 100), 100, repeat=True) / 100
    assert (finals % 2 == 1).all()
    assert (finals.mean(), finals.std()) == pytest.approx((5 - 100 / 37, 10), abs=0.7)


def test_a_fair_wheel_is_not_taken_for_an_edge_and_a_crooked_one_stands_out():
    fair = list(islice(draws(SINGLE_ZERO, 5, 0), 400))
    assert "luck alone" in " ".join(str(replay("flat", fair)).split())
    assert "unusually good" in " ".join(str(replay("flat", [WIN, WIN, LOSS] * 100)).split())


def test_a_real_edge_is_not_denied():
    spins = spin(20_000, favours=["17"], by=37 / 28)
    said = " ".join(str(replay("flat", spins, on="17", house="european", bankroll=20_000)).split())
    assert "These spins show a bias: 17 came up" in said
    assert "That beats the house" in said
    assert "no edge" not in said


def test_a_lucky_result_that_no_audit_bears_out_depends_on_when_the_bet_was_chosen():
    spins = ["17" if at % 18 == 0 else pocket.replace("17", "4") for at, pocket in enumerate(spin(300))]
    said = " ".join(str(replay("flat", spins, on="17", bankroll=300)).split())
    assert "If you chose this system and its bet before you saw these spins" in said


@pytest.mark.exhaustive
def test_an_unusually_small_loss_is_not_called_an_edge():
    spins = spin(100_000, favours=RED, by=1.02)
    assert "still no gain" in " ".join(str(replay("flat", spins, house="european", bankroll=20_000)).split())


def test_a_mistake_that_only_other_spins_reach_does_not_withhold_the_result(monkeypatch):
    compare_in_python(monkeypatch)

    class Fragile(System):
        def stake(self, table):
            return 1

        def lost(self, table, wager):
            raise ValueError("no losses, please")

    result = replay(Fragile, np.array([WIN] * 5))
    assert (result.final, result.fair_wheel) == (105, None)
    assert "no losses, please" in result.warnings[0]


def test_whole_floats_are_pockets_and_others_are_not():
    assert replay("martingale", np.array([2.0, 4.0, 1.0])).final == replay("martingale", [2, 4, 1]).final
    with pytest.raises(Refusal, match=r'"2\.5" is not a pocket'):
        replay("martingale", [2.5])


def test_a_path_in_place_of_spins_is_pointed_to_the_reader(tmp_path):
    with pytest.raises(Refusal, match="read_spins"):
        replay("martingale", tmp_path / "spins.txt")


class Wandering(System):
    """Its bets are put together as it goes, and its number passes 64 bits at a session's fifth loss."""

    number = 1
    low = 1

    def bets(self, table):
        yield 1 + self.number % 3, "line " + str(self.low)

    def saw(self, table, spin):
        self.low = 1 + 3 * table.random(11)
        self.number *= 10_007 if spin.net < 0 else 1


@pytest.mark.exhaustive
def test_a_compiled_replay_gives_the_sessions_of_a_plain_one(monkeypatch):
    plan = plan_of(Wandering, house="american", spins=5)
    recorded = as_spins(list(islice(draws(plan_of("flat").house.wheel, 1, 0), 2_003)))
    plain = list(replaying.played_on(plan, recorded, 7))
    monkeypatch.setattr(replaying, "MOST_IN_PYTHON", 0)
    assert list(replaying.played_on(plan, recorded, 7)) == plain
    assert sum(each.spins for each in plain) == 2_003


@pytest.mark.parametrize(
    ("text", "options", "first", "is_told"),
    [
        ("17 4 32 0 5 26", {}, "17", True),
        ("number,colour\n17,black\n4,black\n32,red\n0,green\n5,red\n26,black", {}, "17", True),
        ("17 4 32 0 5 26", {"newest_first": False}, "17", False),
        ("17 4 32 0 5 26", {"newest_first": True}, "26", False),
        ("spin,number\n1,17\n2,4\n3,32\n4,0\n5,5\n6,26", {}, "17", False),
        ("# Newest first\n17 4 32 0 5 26", {}, "26", False),
        ("# Newest first\n17 4 32 0 5 26", {"newest_first": False}, "17", False),
        ("Results (most recent first)\nspin,number\n1,17\n2,4\n3,32\n4,0\n5,5\n6,26", {}, "26", False),
        ("# du plus récent au plus ancien\n17\n4\n32\n0\n5\n26", {}, "26", False),
        ('{"order": "newest_first", "spins": [17, 4, 32, 0, 5, 26]}', {}, "26", False),
        ("# newest first\ntime,number\n20:01,17\n20:02,4\n20:03,32\n20:04,0\n20:05,5", {}, "17", False),
    ],
)
def test_a_replay_goes_by_what_gives_the_order_and_says_when_nothing_does(text, options, first, is_told):
    spins = read_spins(io.StringIO(text), **options)
    assert (spins[0], spins.warnings) == (first, ())
    assert any("--newest-first" in each for each in replay("flat", spins).warnings) == is_told
