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
