"""Faults of recording are warned of before the wheel is blamed."""

from itertools import groupby

from croupier.lab import audit
from tests.lab.auditing.wheels import spin
from tests.wheels import DOUBLE_ZERO

SPINS = list(spin(5000))


def test_a_true_record_has_no_warning():
    assert audit(SPINS).warnings == ()


def test_an_implausible_run():
    (warning,) = audit([*SPINS[:99], *["26"] * 8, *SPINS[99:]]).warnings
    assert warning.startswith("26 comes 8 times running from spin 100,")


def test_a_run_that_a_long_record_is_likely_to_hold_is_no_fault():
    assert audit([*SPINS[:99], *["26"] * 4, *SPINS[99:]]).warnings == ()


def test_a_block_pasted_twice():
    (warning,) = audit(SPINS[:3000] + SPINS[100:112] + SPINS[3000:]).warnings
    assert warning.startswith("Spins 3,001 to 3,012 repeat those from spin 101 exactly.")


def test_a_whole_file_pasted_twice_is_blamed_before_the_wheel():
    result = audit(SPINS * 2)
    assert result.warnings[0].startswith("Spins 5,001 to 10,000 repeat those from spin 1 exactly.")
    assert result.verdict.startswith("Check the recording before blaming the wheel")


def test_faults_are_not_blamed_for_a_bias_that_stands_without_them():
    spins = list(spin(20_000, favours=["17"], by=1.5))
    result = audit([*spins[:99], *["26"] * 8, *spins[99:]])
    assert "The faults warned of do not explain it" in result.verdict
    assert "Check the recording" not in result.verdict


def test_a_stuck_display_is_blamed_for_the_bias_that_it_makes():
    result = audit([*SPINS, *["26"] * 90])
    assert result.verdict.startswith("Check the recording")
    assert "That beats the house" not in result.verdict


def test_the_repeats_are_counted_one_way():
    doubled = [pocket for at, pocket in enumerate(SPINS) for _ in range(1 if at % 50 else 2)] + ["26"] * 8
    result, repeats = audit(doubled), len(doubled) - len(list(groupby(doubled)))
    assert f"follows itself {repeats} times (7 of them in the runs above)" in result.warnings[-1]
    assert any(f"on the last number {repeats} times" in test.found for test in result.tests)


def test_many_faults_are_summed_up():
    pockets = [pocket for at, pocket in enumerate(SPINS) for _ in range(1 if at % 500 else 9)]
    assert audit(pockets).warnings[3] == "There are 10 such runs in all."


def test_a_missing_zero():
    (warning,) = audit([pocket for pocket in SPINS[:400] if pocket != "0"]).warnings
    assert warning.startswith("There is no 0 in ")


def test_a_missing_double_zero_and_a_missing_number():
    assert audit(SPINS, wheel="double-zero").warnings[0].startswith("There is no 00 in 5,000 spins")
    assert audit([pocket for pocket in SPINS if pocket != "36"]).warnings[0].startswith("There is no 36 ")


def test_a_00_written_as_0():
    (warning,) = audit(map(int, spin(2000, wheel=DOUBLE_ZERO))).warnings
    assert "If the wheel has a 00" in warning


def test_repeats_dropped_or_entered_twice():
    assert "Repeats may have been dropped" in audit(pocket for pocket, _ in groupby(SPINS)).warnings[0]
    doubled = [pocket for at, pocket in enumerate(SPINS) for _ in range(1 if at % 50 else 2)]
    assert "entered twice" in audit(doubled).warnings[0]
