from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, Refusal
from croupier.rules.house_file import load_house
from croupier.rules.house_format import read_house, write_house
from croupier.rules.odds import kind_edges, most_lost, player_favoured
from tests.examples import examples
from tests.rules import reference

LUCKY = House.load("lucky")


def keys_with(**lucky):
    return {"wheel": "single-zero", "zero": "lose", "lucky": {"counts": [1], "pays": {"49": 1}} | lucky}


def test_only_a_straight_up_bet_on_the_winning_number_gains():
    slip = LUCKY.slip("2 on 17; 2 on 17/20; 1 on 5; 3 on black")
    returns = [payout.returned for payout in slip.settle(17, lucky={17: 499, 5: 49}).payouts]
    assert returns == [1000, 36, 0, 6]
    assert slip.settle(17, lucky={5: 49}).returned == slip.settle(17, lucky={}).returned == 60 + 36 + 6


@pytest.mark.parametrize("given_as", [{"17": 499}, "17=499", " 5 = 49;17:499, ", "5=49 17=499"])
def test_lucky_numbers_are_given_as_a_mapping_or_as_text(given_as):
    assert LUCKY.slip("1 on 17").settle(17, lucky=given_as).returned == 500


@pytest.mark.parametrize(
    ("house", "given_as", "said"),
    [
        ("european", {17: 499}, "has no lucky numbers"),
        ("lucky", {17: 500}, "pays 49, 99, 199, 299, 399 or 499 to 1"),
        ("lucky", {17: 49, "17": 99}, "twice"),
        ("lucky", dict.fromkeys(range(6), 49), "at most 5"),
        ("lucky", "00=49", "00"),
        ("lucky", "17", "cannot be read"),
        ("lucky", "17=49.5", "cannot be read"),
        ("lucky", [17], "cannot be read"),
    ],
)
def test_lucky_numbers_that_the_house_could_not_draw_are_refused(house, given_as, said):
    with pytest.raises(Refusal, match=said):
        House.load(house).slip("1 on 17").settle(17, lucky=given_as)


def test_a_bot_draws_them_at_any_house():
    assert House.load("french").draw_lucky() == {}
    drawn = LUCKY.draw_lucky()
    pocket, odds = next(iter(drawn.items()))
    assert odds in reference.LUCKY_WEIGHTS
    assert LUCKY.slip(f"1 on {pocket}").settle(pocket, lucky=drawn).net == odds


def test_every_bet_at_the_built_in_house_has_the_same_edge():
    assert set(kind_edges(load_house("lucky"), "half").values()) == {Fraction(1, 37)}


def test_a_slip_that_only_a_lucky_number_puts_ahead():
    odds = LUCKY.slip("1 on 17; 30 on red; 30 on black").odds()
    assert odds.p_ahead == Fraction(1, 37)
    odds = LUCKY.slip("1 on 17; 70 on red").odds()
    assert odds.p_ahead == Fraction(18, 37) + Fraction(1, 37) * Fraction(3, 37) * Fraction(40, 100)


@examples(8)
@given(
    st.lists(st.integers(0, 1), min_size=1, max_size=3).filter(any),
    st.dictionaries(st.integers(1, 300), st.integers(1, 5), min_size=1, max_size=2),
)
def test_the_odds_are_the_average_over_every_draw(counts, pays):
    house = House.load({"wheel": "double-zero", "zero": "half", "lucky": {"counts": counts, "pays": pays}})
    slip, net, ahead = house.slip("1 on 00; 2 on 17; 40 on red"), 0, 0
    for count in counts:
        orders = list(permutations(house.pockets, count))
        for pockets, odds in product(orders, product(pays, repeat=count)):
            chance = Fraction(
                pays[odds[0]] if odds else sum(pays.values()), sum(pays.values()) * len(orders) * len(counts)
            )
            nets = [
                Fraction(slip.settle(pocket, lucky=dict(zip(pockets, odds, strict=True))).net)
                for pocket in ("00", "17")
            ]
            net, ahead = net + chance * sum(nets), ahead + chance * sum(each > 0 for each in nets)
    others = [Fraction(slip.settle(pocket).net) for pocket in house.pockets if pocket not in ("00", "17")]
    assert slip.odds().expected_net == (net + sum(others)) / 38
    assert slip.odds().p_ahead == (ahead + sum(each > 0 for each in others)) / 38


def test_lucky_numbers_that_are_not_paid_for_favour_the_player():
    assert player_favoured(load_house(keys_with(counts=[5]))) == ["straight"]


def test_odds_below_the_usual_ones_count_toward_the_most_that_can_be_lost():
    house = load_house(keys_with(pays={"9": 1}))
    assert most_lost(house, dict.fromkeys(house.wheel.pockets, 100)) == 27_00


def test_the_order_in_which_terms_are_written_makes_no_difference():
    one = load_house(keys_with(counts=[3, 1], pays={"199": 1, "49": 2}))
    assert one == load_house(keys_with(counts=(1, 3), pays={49: 2, 199: 1})) == read_house(one.name, write_house(one))
    assert "lucky" not in write_house(load_house("european"))


@pytest.mark.parametrize(
    ("lucky", "key"),
    [
        *(({"counts": counts}, "lucky.counts") for counts in ([], [0], [38], [-1, 2], [True], 3, "12", [1] * 101)),
        *(({"pays": pays}, "lucky.pays") for pays in ({}, [49], dict.fromkeys(range(1, 26), 1))),
        *(({"pays": {odds: 1}}, f"lucky.pays.{odds}") for odds in ("0", "10001", "50x")),
        *(({"pays": {"49": weight}}, "lucky.pays.49") for weight in (0, "0.5", 10**9 + 1)),
        ({"pays": {"49": 1, "049": 1}}, "lucky.pays.049"),
        ({"count": [1]}, "lucky.count"),
    ],
)
def test_a_mistake_is_refused_by_its_key(lucky, key):
    with pytest.raises(Refusal) as refused:
        load_house(keys_with(**lucky))
    assert refused.value.details["key"] == key


@pytest.mark.parametrize("name", ["lucky", "marker"])
def test_an_older_house_may_have_a_call_bet_named_like_a_newer_key(name):
    house = House.load({"format": 2, "wheel": "no-zero", "call_bets": {name: "1 on 7"}})
    assert house.slip(f"2 on {name}").stakes == {"7": 2}


def test_a_winning_straight_up_bet_is_not_paid_without_the_lucky_numbers():
    slip = LUCKY.slip("5 on neighbours 0; 1 on 17/20")
    with pytest.raises(Refusal) as refused:
        slip.settle(26)
    assert (refused.value.code, refused.value.details) == ("no_lucky", {"pocket": "26"})
    assert (slip.settle(17).returned, slip.settle(4, 26).returned) == (18, 0)


def test_the_commands(croupier):
    slip = ("settle", "2 on 17", "--house", "lucky", "--spins", "17")
    assert "returned 1000.00" in croupier(*slip, "--lucky", "5=49", "--lucky", "17=499").out
    assert "returned 60.00" in croupier(*slip, "--lucky", "none").out
    assert croupier(*slip, "--json").status == 2
    card = " ".join(croupier("houses", "lucky").out.split())
    assert "1 to 5 lucky numbers are drawn" in card
    assert "499 to 1 1/50 (2.00%)" in card
    assert "lucky" not in croupier("houses", "european").out
