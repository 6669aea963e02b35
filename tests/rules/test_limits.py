import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, IllegalBet
from croupier.rules.house_format import read_house
from croupier.rules.limits import place
from croupier.rules.notation import read_slip
from tests.rules import reference

SCALE_A = {size: 100 * size for size in reference.PAYS_BY_SIZE}
MAXIMUMS = {
    "monte-carlo": {1: 30, 2: 60, 3: 100, 4: 120, 6: 200, 12: 500, 18: 1000},
    "french": {1: 100, 2: 100, 3: 100, 4: 100, 6: 100, 12: 1000, 18: 1000},
}
CLUB = read_house(
    "club",
    {
        "wheel": "single-zero",
        "zero": "lose",
        "smallest_chip": "0.50",
        "round_maximum": 300,
        "limits": {"inside": {"minimum": 2, "maximum": 50}, "outside": {"minimum": 10, "maximum": 200}},
    },
)


def placed(slip, standing=None, chip=None):
    return place(CLUB, read_slip(CLUB, slip), standing, chip)


def refusal(slip, standing=None, chip=None):
    with pytest.raises(IllegalBet) as caught:
        placed(slip, standing, chip)
    return caught.value


@pytest.mark.parametrize("name", reference.HOUSES)
def test_every_position_takes_its_maximum_and_no_more(name):
    house, scale = House.load(name), MAXIMUMS.get(name, SCALE_A)
    most = {bet: scale[len(covered)] for bet, covered in reference.positions(reference.HOUSES[name][0]).items()}
    assert {bet.name: (bet.minimum, bet.maximum) for bet in house.bets} == {bet: (1, most[bet]) for bet in most}
    assert house.slip("; ".join(f"{most[bet]} on {bet}" for bet in most)).stakes == most
    for bet, maximum in most.items():
        with pytest.raises(IllegalBet, match=f"where the maximum is {maximum}\\."):
            house.slip(f"{maximum} on {bet}; 1 on {bet}")


@pytest.mark.parametrize(
    ("slip", "code", "nearest"),
    [
        ("51 on 17", "above_maximum", "50 on 17"),
        ("30 on 17; 30 on plein 17", "above_maximum", "20 on 17"),
        ("50 on 17; 2 on 17", "above_maximum", None),
        ("45 on 26; 6 each on zero-game", "above_maximum", "20 on zero-game"),
        ("900 on voisins", "above_maximum", "225 on voisins"),
        ("5 on red", "below_minimum", "10 on red"),
        ("4 on red; 5 on red", "below_minimum", "6 on red"),
        ("9 on voisins", "below_minimum", "18 on voisins"),
        ("10.30 on red", "not_whole_chips", "10.50 on red"),
        ("0.10 on red", "not_whole_chips", "10 on red"),
        ("12 on neighbours 12", "call_not_whole_chips", "12.50 on neighbours 12"),
        ("200 on red; 150 on odd", "above_round_maximum", "100 on odd"),
        ("200 on red; 95 on odd; 10 on low", "above_round_maximum", None),
    ],
)
def test_a_refusal_quotes_the_item_and_offers_the_nearest_legal_bet(slip, code, nearest):
    found = refusal(slip)
    assert (found.code, found.details.get("nearest")) == (code, nearest)
    assert str(found).startswith(f'"{slip.split("; ")[-1]}": ')


def test_items_may_make_up_a_minimum_between_them():
    assert placed("4 on red; 6 on rouge") == {"red": 10_00}


def test_standing_stakes_count_toward_every_limit():
    assert placed("1 on red", {"red": 10_00}) == {"red": 1_00}
    assert refusal("1 on 17", {"17": 50_00}).code == "above_maximum"
    assert refusal("2 on 17", {"red": 200_00, "odd": 99_00}).code == "above_round_maximum"


def test_stakes_in_colour_are_whole_chips_of_that_colour():
    assert refusal("12 on red", chip=5_00).details["nearest"] == "10 on red"
    assert refusal("60 on 17", chip=15_00).details["nearest"] == "45 on 17"


@given(
    st.integers(1, 500_00),
    st.sampled_from(["17", "red", "voisins", "orphelins", "complete 17", "neighbours 17 by 9"]),
    st.sampled_from([{}, {"17": 48_00}, {"17/20": 5_00, "red": 190_00}]),
    st.sampled_from([None, 2_00, 7_50]),
)
def test_the_nearest_legal_bet_is_legal(cents, bet, standing, chip):
    try:
        stakes = placed(f"{cents / 100:.2f} on {bet}", standing, chip)
    except IllegalBet as refused:
        nearest = refused.details.get("nearest")
    else:
        nearest = None
        assert sum(stakes.values()) == cents
    if nearest:
        assert placed(nearest, standing, chip)
