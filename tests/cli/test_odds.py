import pytest

from tests.rules import reference


@pytest.mark.parametrize(("house", "zeros"), [("french", 1), ("american", 2), ("triple-zero", 3)])
def test_every_position_is_listed(croupier, house, zeros):
    bets = croupier("odds", "--house", house, "--json").json["bets"]
    positions = reference.positions(zeros)
    assert {bet["bet"]: bet["pays"] for bet in bets} == {
        name: reference.PAYS_BY_SIZE[len(covered)] for name, covered in positions.items()
    }
    assert len(croupier("odds", "--house", house).out.splitlines()) == len(bets) + 2


def test_the_choice_on_zero_reaches_the_list(croupier):
    bets = croupier("odds", "--house", "monte-carlo", "--on-zero", "prison", "--json").json["bets"]
    assert {bet["house_edge"] for bet in bets} == {"1/37", "1/73"}


def test_a_slip_for_programs(croupier):
    answer = croupier("odds", "10 on red", "--house", "monte-carlo", "--on-zero", "prison", "--json").json
    nets = answer.pop("net_by_pocket")
    assert answer == {"staked": "10.00", "expected_net": "-10/73", "house_edge": "1/73", "p_ahead": "18/37"}
    assert (nets["0"], nets["1"], nets["2"], len(nets)) == ("-370/73", "10", "-10", 37)


def test_a_slip_for_people(croupier):
    said = " ".join(croupier("odds", "5 on orphelins").out.split())
    assert "+31.00 2 in 37 1 17 +13.00 6 in 37 6 9 14 20 31 34 -5.00 29 in 37" in said
    assert "Expected net: -5/37 (about -0.1351) House edge: 1/37 (2.70%) Chance of ending ahead: 8/37" in said


def test_an_empty_slip_is_not_a_request_for_the_list(croupier):
    assert croupier("odds", "").status == 2
