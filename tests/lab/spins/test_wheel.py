"""What 0 and 00 mean."""

import pytest

from tests.lab.spins.shapes import read, refusal, spun
from tests.wheels import DOUBLE_ZERO, NO_ZERO

EUROPEAN, AMERICAN = spun(400), spun(400, wheel=DOUBLE_ZERO)


def test_padded_numbers_with_00_but_no_0_need_the_wheel_named():
    text = "\n".join(pocket.zfill(2) for pocket in EUROPEAN)
    assert refusal(text).code == "padded_zero"
    assert "--wheel single-zero" in str(refusal(text))
    assert list(read(text, wheel="single-zero")) == EUROPEAN
    assert list(read(text, wheel="double-zero")) == [pocket if pocket != "0" else "00" for pocket in EUROPEAN]


@pytest.mark.parametrize("pockets", [EUROPEAN, AMERICAN])
def test_padded_numbers_beside_a_plain_0_leave_no_doubt(pockets):
    assert list(read("\n".join(pocket.zfill(2) if pocket != "0" else pocket for pocket in pockets))) == pockets


def test_a_00_on_a_single_zero_wheel_is_refused_with_its_line():
    refused = refusal("4\n0\n00\n17\n", wheel="single-zero")
    assert '"00" on line 3 is not a pocket: a single-zero wheel has no 00.' in str(refused)


def test_a_double_zero_wheel_can_be_named_before_its_00_has_come_up():
    assert read("4 17 0", wheel="double-zero").wheel == DOUBLE_ZERO.name


@pytest.mark.parametrize("stand_in", ["37", "-1"])
def test_a_number_that_stands_for_00_is_read_only_on_request(stand_in):
    text = "\n".join(AMERICAN).replace("00", stand_in)
    assert f"If {stand_in} stands for 00, give --wheel double-zero" in str(refusal(text))
    spins = read(text, wheel="double-zero")
    assert list(spins) == AMERICAN
    assert f"with {stand_in} read as 00" in str(spins)


@pytest.mark.parametrize("kept", ["'00", '="00"', '"00"'])
def test_the_ways_of_keeping_00_from_a_spreadsheet_are_read(kept):
    assert list(read("\n".join(AMERICAN).replace("00", kept))) == AMERICAN


def test_a_third_zero_shows_its_wheel_and_a_wheel_with_none_is_named():
    assert read("4\n0\n00\n000\n").wheel == "triple-zero"
    assert list(read("4\n37\n38\n0\n", wheel="triple-zero")) == ["4", "00", "000", "0"]
    assert read(" ".join(spun(50, wheel=NO_ZERO)), wheel="no-zero").wheel == "no-zero"
    assert "a no-zero wheel has no 0." in str(refusal("4\n0\n17\n", wheel="no-zero"))
