import pytest

from croupier import House, IllegalBet
from tests.rules import reference


def chips(call, house="european"):
    return House.load(house).slip(f"1 each on {call}").stakes


@pytest.mark.parametrize(
    ("call", "ones", "twos"),
    [
        ("voisins", "4/7 12/15 18/21 19/22 32/35", "0/2/3 25/26/28/29"),
        ("tiers", "5/8 10/11 13/16 23/24 27/30 33/36", ""),
        ("orphelins", "1 6/9 14/17 17/20 31/34", ""),
        ("zero-game", "0/3 12/15 26 32/35", ""),
        ("neighbours 12", "7 28 12 35 3", ""),
        ("neighbours 0", "3 26 0 32 15", ""),
        ("neighbours 26 by 1", "3 26 0", ""),
        ("final 0", "0 10 20 30", ""),
        ("final 6", "6 16 26 36", ""),
        ("final 7", "7 17 27", ""),
    ],
)
def test_where_a_call_bet_puts_its_chips(call, ones, twos):
    assert chips(call) == dict.fromkeys(ones.split(), 1) | dict.fromkeys(twos.split(), 2)


def test_the_three_great_series_share_out_the_wheel_in_arcs():
    def covered(call):
        return {pocket for position in chips(call) for pocket in position.split("/")}

    wheel = House.load("european").pockets
    assert covered("voisins") == {*wheel[-9:], *wheel[:8]}
    assert covered("tiers") == set(wheel[11:23])
    assert covered("orphelins") == {*wheel[8:11], *wheel[23:28]}
    assert covered("zero-game") == {*wheel[-4:], *wheel[:3]}


def test_calls_on_a_double_zero_wheel():
    assert set(chips("neighbours 00", "american")) == {"13", "1", "00", "27", "10"}
    assert set(chips("neighbours 0", "american")) == {"14", "2", "0", "28", "9"}
    assert set(chips("final 0", "american")) == {"0", "10", "20", "30"}


@pytest.mark.parametrize("width", range(1, 10))
def test_neighbours_of_every_width(width):
    assert sum(chips(f"neighbours 5 by {width}").values()) == len(chips(f"neighbours 5 by {width}")) == 2 * width + 1


@pytest.mark.parametrize(("house", "zeros"), [("no-zero", 0), ("european", 1), ("american", 2), ("triple-zero", 3)])
def test_a_complete_has_one_chip_a_number_on_every_inside_position(house, zeros):
    inside = {name: covered for name, covered in reference.positions(zeros).items() if len(covered) <= 6}
    for pocket in reference.pockets(zeros):
        expected = {name: len(covered) for name, covered in inside.items() if pocket in covered}
        assert chips(f"complete {pocket}", house) == expected


def test_a_complete_on_17_takes_40_chips_and_returns_432():
    assert House.load("european").slip("40 on complete 17").settle(17).returned == 432


@pytest.mark.parametrize("call", ["voisins", "tiers", "orphelins", "zero-game"])
def test_a_series_needs_a_single_zero_wheel(call):
    with pytest.raises(IllegalBet, match=f"{call} exists only on a single-zero wheel"):
        chips(call, "atlantic-city")
