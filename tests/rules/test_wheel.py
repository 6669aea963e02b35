import pytest

from croupier import House, IllegalBet
from croupier.rules.wheel import colour
from tests.rules import reference
from tests.wheels import WHEELS

SINGLE = "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26"
DOUBLE = "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2"


@pytest.mark.parametrize("name", reference.HOUSES)
def test_each_house_has_its_wheel_in_clockwise_order(name):
    zeros = reference.HOUSES[name][0]
    assert House.load(name).pockets == tuple([SINGLE[2:], SINGLE, DOUBLE, "0 000 0" + SINGLE][zeros].split())
    assert sorted(House.load(name).pockets) == sorted(reference.pockets(zeros))


@pytest.mark.parametrize("wheel", WHEELS, ids=str)
def test_red_and_black_alternate_round_the_wheel(wheel):
    colours = [colour(pocket) for pocket in wheel.pockets]
    assert all(one != other or one == "green" for one, other in zip(colours, colours[1:] + colours[:1], strict=True))
    assert {int(pocket) for pocket in wheel.pockets if colour(pocket) == "red"} == reference.RED
    assert {pocket for pocket in wheel.pockets if colour(pocket) == "green"} == {"0", "00", "000"} & set(wheel.pockets)


def test_double_zero_is_never_zero():
    slip = House.load("american").slip("1 on 00")
    assert [slip.settle(pocket).returned for pocket in ("00", "0", 0)] == [36, 0, 0]
    with pytest.raises(IllegalBet, match="single-zero wheel has no 00"):
        House.load("european").slip("1 on 0").settle("00")


@pytest.mark.parametrize("pocket", [37, -1, "", "red", 1.0, True, None, "٣"])
def test_what_is_no_pocket_is_refused(pocket):
    with pytest.raises(IllegalBet, match="is not a pocket"):
        House.load("american").slip("1 on red").settle(pocket)


@pytest.mark.parametrize(
    ("house", "pocket", "call"),
    [
        ("european", 7, "Seven, red, odd and low"),
        ("european", 18, "Eighteen, red, even and low"),
        ("european", 19, "Nineteen, red, odd and high"),
        ("european", 20, "Twenty, black, even and high"),
        ("european", 31, "Thirty-one, black, odd and high"),
        ("european", 0, "Zero"),
        ("american", "00", "Double zero"),
        ("french", 7, "Sept, rouge, impair et manque"),
        ("french", 17, "Dix-sept, noir, impair et manque"),
        ("monte-carlo", 21, "Vingt et un, rouge, impair et passe"),
        ("monte-carlo", 36, "Trente-six, rouge, pair et passe"),
        ("monte-carlo", 0, "Zéro"),
    ],
)
def test_the_dealer_calls_number_colour_parity_and_half(house, pocket, call):
    assert House.load(house).call(pocket) == call
