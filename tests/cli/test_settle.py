import pytest

from tests.rules import reference


@pytest.mark.parametrize(
    ("arguments", "amounts"),
    [
        (["20 on 17; 100 on black", "--spins", "17"], ("120.00", "920.00", "0.00")),
        (["11 on even", "--spins", "0"], ("11.00", "5.50", "0.00")),
        (["10 on red", "--spins", "0, 0", "--on-zero", "prison"], ("10.00", "0.00", "10.00")),
        (["10 on red", "--spins", "0,0,12", "--on-zero", "prison"], ("10.00", "10.00", "0.00")),
        (["10 on red", "--spins", "0", "--on-zero", "prison", "--house", "european"], ("10.00", "0.00", "0.00")),
        (["5 on top line, 1 on 0", "--spins", "00", "--house", "american"], ("6.00", "35.00", "0.00")),
    ],
)
def test_amounts_are_strings_with_two_decimals(croupier, arguments, amounts):
    answer = croupier("settle", *arguments, "--json").json
    assert (answer["staked"], answer["returned"], answer["imprisoned"]) == amounts


def test_people_get_a_line_a_payout_and_the_net(croupier):
    lines = [line.split() for line in croupier("settle", "1 on 0; 10 on red", "--spins", "0").out.splitlines()]
    assert lines[2:4] == [["0", "0", "1.00", "won", "35.00", "36.00"], ["0", "red", "10.00", "half", "0.00", "5.00"]]
    assert " ".join(lines[-1]) == "Staked 11.00, returned 41.00, net +30.00."


def test_a_users_own_house(croupier, tmp_path):
    house = reference.prison_house(tmp_path, "split")
    assert croupier("settle", "10 on red", "--spins", "0,0", "--house", house, "--json").json["returned"] == "5.00"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["5 on 3/4", "--spins", "1"], '"5 on 3/4"'),
        (["-5 on red", "--spins", "1"], "negative"),
        (["60 on 17; 41 on 17", "--spins", "1"], "maximum is 100"),
        (["5 on red", "--spins", "1,37"], '"37" is not a pocket'),
        (["5 on red", "--spins", "00"], "no 00"),
        (["5 on red", "--spins", ","], "at least one number"),
        (["5 on red"], "--spins"),
        (["5 on red", "--spins", "0", "--on-zero", "maybe"], "maybe"),
        (["5 on red", "--spins", "0", "--house", "vegas"], '"vegas"'),
        (["5 on \x1b[2J", "--spins", "0"], "\\x1b[2J"),
    ],
)
def test_bad_input_gets_one_plain_message(croupier, arguments, named):
    done = croupier("settle", *arguments, "--json")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert named in done.err
