from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, Refusal
from tests.examples import quick_for
from tests.rules import reference


@pytest.mark.parametrize("name", reference.HOUSES)
def test_the_layout_has_every_position_on_the_cloth_and_no_other(name):
    zeros = reference.HOUSES[name][0]
    bets = House.load(name).bets
    assert len(bets) == (150, 157, 161, 165)[zeros]
    assert {bet.name: set(bet.pockets) for bet in bets} == reference.positions(zeros)
    assert all(bet.pays == reference.pays(name, len(bet.pockets)) for bet in bets)


@pytest.mark.parametrize("on_zero", ["half", "prison"])
@pytest.mark.parametrize("name", quick_for(["french", "american", "en-prison"], reference.HOUSES))
def test_every_position_on_every_pocket(name, on_zero):
    zeros, rule, _ = reference.HOUSES[name]
    after_zero = {"lose": (0, 0), "half": (Decimal("3.50"), 0), "prison": (0, 7)}[on_zero if rule == "choice" else rule]
    for position, covered in reference.positions(zeros).items():
        slip = House.load(name).slip(f"7 on {position}")
        for pocket in reference.pockets(zeros):
            if pocket in covered:
                expected = (7 + 7 * reference.pays(name, len(covered)), 0)
            elif pocket in ("0", "00") and position in reference.EVEN_CHANCES:
                expected = after_zero
            else:
                expected = (0, 0)
            settled = slip.settle(pocket, on_zero=on_zero, lucky={})
            assert (settled.staked, settled.returned, settled.imprisoned) == (7, *expected), (position, pocket)


@pytest.mark.parametrize("name", ["en-prison", "french", "monte-carlo"])
@pytest.mark.parametrize("chance", reference.EVEN_CHANCES)
def test_the_next_number_frees_a_matching_stake_with_no_winnings(name, chance):
    slip = House.load(name).slip(f"10 on {chance}")
    for number in reference.NUMBERS:
        settled = slip.settle(0, number, on_zero="prison")
        assert (settled.returned, settled.imprisoned) == (10 * reference.OUTSIDE[chance](number), 0)


@pytest.mark.parametrize(
    ("second_zero", "spins", "returned", "imprisoned"),
    [
        ("hold", (0, 0), 0, 8),
        ("hold", (0, 0, 0, 1), 8, 0),
        ("hold", (0, 0, 2), 0, 0),
        ("split", (0, 0), 4, 0),
        ("split", (0, 0, 0, 1), 4, 0),
        ("halve", (0, 0), 0, 4),
        ("halve", (0, 0, 0), 0, 2),
        ("halve", (0, 0, 0, 1), 2, 0),
        ("halve", (0, 0, 2), 0, 0),
        ("lose", (0, 0), 0, 0),
        ("lose", (0, 0, 1), 0, 0),
        ("lose", (0, 1, 0), 8, 0),
    ],
)
@pytest.mark.parametrize(("wheel", "zero"), [("single-zero", "0"), ("double-zero", "00")])
def test_a_second_zero(tmp_path, wheel, zero, second_zero, spins, returned, imprisoned):
    slip = House.load(reference.prison_house(tmp_path, second_zero, wheel)).slip("8 on red")
    settled = slip.settle(spins[0], *(pocket or zero for pocket in spins[1:]))
    assert (settled.returned, settled.imprisoned) == (returned, imprisoned)


def test_later_spins_only_resolve_prison():
    settled = House.load("en-prison").slip("1 on 12; 10 on red; 2 on 0").settle(0, 12, 12)
    assert [(each.pocket, each.bet, each.fate, each.returned) for each in settled.payouts] == [
        ("0", "12", "lost", 0),
        ("0", "red", "imprisoned", 0),
        ("0", "0", "won", 72),
        ("12", "red", "freed", 10),
    ]


def test_a_half_that_is_no_whole_cent_is_rounded_up_for_the_player(tmp_path):
    penny = House.load(reference.house_file(tmp_path, 'wheel = "single-zero"\nzero = "half"\nsmallest_chip = 0.01'))
    assert penny.slip("0.05 on red").settle(0).returned == Decimal("0.03")
    halved = House.load("monte-carlo").slip("1 on red")
    held = [str(halved.settle(*[0] * zeros, on_zero="prison").imprisoned) for zeros in range(1, 10)]
    assert held == ["1.00", "0.50", "0.25", "0.13", "0.07", "0.04", "0.02", "0.01", "0.01"]


def test_an_unknown_choice_is_refused():
    with pytest.raises(Refusal, match='half or prison, not "partage"'):
        House.load().slip("1 on red").settle(0, on_zero="partage")


@given(
    st.sampled_from(["en-prison", "french", "monte-carlo", "cosmopol"]),
    st.dictionaries(st.sampled_from(list(reference.positions(1))), st.integers(1, 30), min_size=1),
    st.lists(st.sampled_from([0, 0, 0, 1, 2, 17, 36]), min_size=1, max_size=4),
)
def test_a_slip_settles_as_the_sum_of_its_bets(name, stakes, spins):
    items = [f"{stake} on {position}" for position, stake in stakes.items()]
    whole, *parts = (House.load(name).slip(s).settle(*spins, on_zero="prison") for s in ["; ".join(items), *items])
    assert whole.returned == sum(part.returned for part in parts) == sum(each.returned for each in whole.payouts)
    assert whole.imprisoned == sum(part.imprisoned for part in parts)
