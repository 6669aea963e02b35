from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House
from croupier.rules.library import rules_of
from croupier.rules.odds import best_prison_worth
from tests.examples import examples, quick_for
from tests.rules import reference

EVEN_CHANCE_EDGES = {
    "american": ("1/19", "1/19"),
    "en-prison": ("1/74", "1/74"),
    "monte-carlo": ("1/74", "1/73"),
    "french": ("1/74", "1/74"),
    "cosmopol": ("1/74", "1/74"),
    "european": ("1/37", "1/37"),
    "atlantic-city": ("1/38", "1/38"),
    "triple-zero": ("1/13", "1/13"),
    "no-zero": ("0", "0"),
    "lucky": ("1/37", "1/37"),
}


def edge_by_settling(house, position, on_zero):
    """Settle on every pocket, then on every pocket after a zero. What is held again is worth the same share again."""
    slip, pockets = house.slip(f"4 on {position}"), house.pockets
    first = [slip.settle(pocket, on_zero=on_zero, lucky={}) for pocket in pockets]
    back, held = Fraction(sum(each.returned for each in first)), Fraction(sum(each.imprisoned for each in first))
    if house.name == "lucky" and position in pockets:
        for odds, weight in reference.LUCKY_WEIGHTS.items():
            more = slip.settle(position, lucky={position: odds}).returned - first[pockets.index(position)].returned
            back += Fraction(3, 37) * Fraction(weight, 100) * Fraction(more)
    if held:
        second = [slip.settle(0, pocket, on_zero=on_zero) for pocket in pockets]
        freed, kept = sum(each.returned for each in second), sum(each.imprisoned for each in second)
        back += held * Fraction(freed) / Fraction(4 * len(pockets) - kept)
    return 1 - back / (4 * len(pockets))


@pytest.mark.parametrize("on_zero", ["half", "prison"])
@pytest.mark.parametrize("name", quick_for(["french", "american", "en-prison"], reference.HOUSES))
def test_every_edge_follows_from_settlement_and_is_the_published_one(name, on_zero):
    house, zeros = House.load(name), reference.HOUSES[name][0]
    for position in reference.positions(zeros):
        published = "3/38" if position == "0/00/1/2/3" else ("0", "1/37", "1/19", "1/13")[zeros]
        if position in reference.EVEN_CHANCES:
            published = EVEN_CHANCE_EDGES[name][on_zero == "prison"]
        stated = house.slip(f"3 on {position}").odds(on_zero=on_zero).house_edge
        assert stated == edge_by_settling(house, position, on_zero) == Fraction(published), position


@pytest.mark.parametrize(
    ("second_zero", "edge"), [("hold", "1/74"), ("split", "1/74"), ("halve", "1/73"), ("lose", "19/1369")]
)
def test_the_edge_of_prison_under_each_second_zero_rule(tmp_path, second_zero, edge):
    house = House.load(reference.prison_house(tmp_path, second_zero))
    assert house.slip("1 on odd").odds().house_edge == edge_by_settling(house, "odd", "half") == Fraction(edge)


def test_a_whole_slip():
    odds = House.load("french").slip("1 on 17; 10 on black; 2 on dozen 1").odds()
    assert [odds.net_by_pocket[pocket] for pocket in ("17", "2", "1", "20", "19", "0")] == [43, 13, -7, 7, -13, -8]
    assert odds.expected_net == Fraction(-3, 37) + Fraction(-10, 74)
    assert odds.house_edge == Fraction(8, 37 * 13)
    assert odds.p_ahead == Fraction(18, 37)


def test_odds_ignore_the_rounding_of_a_half(tmp_path):
    penny = House.load(reference.house_file(tmp_path, 'wheel = "single-zero"\nzero = "half"\nsmallest_chip = 0.01'))
    assert penny.slip("0.01 on red").odds().net_by_pocket["0"] == Fraction(-1, 200)


@pytest.mark.parametrize(
    ("second_zero", "after_zero"), [("hold", "1/2"), ("split", "19/37"), ("halve", "1/2"), ("lose", "18/37")]
)
def test_the_chance_of_ending_ahead_follows_a_stake_through_prison(tmp_path, second_zero, after_zero):
    # Zero pays back exactly what was staked, so anything that leaves prison is a gain.
    slip = House.load(reference.prison_house(tmp_path, second_zero)).slip("35 on red; 1 on 0")
    assert slip.odds().p_ahead == (18 + Fraction(after_zero)) / 37


@pytest.mark.parametrize("second_zero", ["hold", "split", "halve", "lose"])
@pytest.mark.parametrize("wheel", ["single-zero", "double-zero"])
def test_the_chance_of_ending_ahead_agrees_with_playing_every_sequence_out(tmp_path, wheel, second_zero):
    house = House.load(reference.prison_house(tmp_path, second_zero, wheel))
    zeros = [pocket for pocket in house.pockets if int(pocket) == 0]

    @examples(8)
    @given(st.dictionaries(st.sampled_from(reference.EVEN_CHANCES), st.integers(1, 9), min_size=1), st.integers(1, 4))
    def agrees(chances, on_zero):
        slip = house.slip(f"{on_zero} on 0;" + ";".join(f"{8 * stake} on {bet}" for bet, stake in chances.items()))
        ahead = Fraction()
        for run in range(4):
            for start, number in product(product(zeros, repeat=run), reference.NUMBERS):
                ahead += Fraction(slip.settle(*start, number).returned > slip.staked, len(house.pockets) ** (run + 1))
        assert 0 <= slip.odds().p_ahead - ahead <= Fraction(len(zeros), len(house.pockets)) ** 4

    agrees()


@pytest.mark.parametrize(("name", "worth"), [("french", "1/2"), ("en-prison", "1/2"), ("monte-carlo", "73/148")])
def test_what_prison_is_worth_to_a_player_who_chooses_well(name, worth):
    assert best_prison_worth(rules_of(name)) == Fraction(worth)
